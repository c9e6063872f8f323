package io.dstream.sources.jdbc;

import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.ResourceException;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.DatabaseProduct;
import io.dstream.sources.jdbc.internal.Passwords;
import io.dstream.sources.jdbc.internal.UserDataSource;
import io.dstream.spi.Diagnostic;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It is immutable, and never shows a password. The driver must be on the class path. */
public final class Database {
    /** {@code //user:password@}, as against a port and then a parameter with an at sign. */
    private static final Pattern LOGIN = Pattern.compile("//[^/?;\\[]*:(?:[^?;]*|(?!\\d+[/?;,]).*)@");

    /** The SQL state of a missing driver, among other things. */
    private static final String CANNOT_CONNECT = "08001";

    private static final String POOL_NAME = "the DataSource";

    private final String url;
    private final @Nullable String password;

    /** Where connections come from, in place of the URL. */
    private final @Nullable UserDataSource pool;

    private Database(String url, @Nullable String password, @Nullable UserDataSource pool) {
        this.pool = pool;
        this.url = url;
        this.password = password;
    }

    /** Names a database by a URL such as {@code jdbc:postgresql://localhost/shop?user=ada}. */
    public static Database at(String url) {
        if (!url.startsWith("jdbc:") || LOGIN.matcher(url).find()) {
            throw new PlanException("A database is named as in jdbc:postgresql://HOST:PORT/DATABASE, then ?user=NAME,"
                    + " with no login before the host. Give the password apart.");
        }
        return new Database(url, null, null);
    }

    /**
     * Takes connections from a data source, such as a pool. Each must be in no transaction of its own. It is closed after use,
     * with its session as it was found. One that is left in the middle of a result of PostgreSQL or MySQL is aborted first.
     */
    public static Database of(DataSource connections) {
        return new Database(POOL_NAME, null, new UserDataSource(connections));
    }

    /** Logs in with a password. */
    public Database password(String secret) {
        if (pool != null) {
            throw new PlanException("A DataSource logs in by itself. Give the password to it.");
        }
        return new Database(url, secret, null);
    }

    /** Returns the word of the URL that chooses the driver, such as {@code postgresql}. A data source is asked for its product. */
    public String subprotocol() {
        return pool == null ? url.split("[:+]", 3)[1] : identity(pool).subprotocol();
    }

    private UserDataSource.Identity identity(UserDataSource source) {
        try {
            return source.identity();
        } catch (SQLException failure) {
            throw failure("connect to", failure);
        }
    }

    /** Returns the file of SQLite or DuckDB that the URL names, if any. */
    Optional<Path> file() {
        String address = pool == null ? url : identity(pool).url();
        return pool == null || address.startsWith("jdbc:" + subprotocol() + ":")
                ? DatabaseProduct.of(this).file(address.replaceFirst("^jdbc:[^:]*:?", ""))
                : Optional.empty();
    }

    /** Returns a new connection on which nothing is committed by itself. Its driver gets some properties, unless it is a data source's. */
    public Connection connect(Map<String, String> driverProperties) {
        if (pool != null) {
            try {
                return pool.borrow(DatabaseProduct.of(this));
            } catch (SQLException failure) {
                throw failure("connect to", failure);
            }
        }
        Properties properties = new Properties();
        properties.putAll(driverProperties);
        if (password != null) {
            properties.setProperty("password", password);
        }
        try {
            Connection connection = DriverManager.getConnection(url, properties);
            try {
                connection.setAutoCommit(false);
                return connection;
            } catch (SQLException failure) {
                connection.close();
                throw failure;
            }
        } catch (ExceptionInInitializerError | UnsatisfiedLinkError failure) {
            throw unloadable();
        } catch (SQLException | RuntimeException failure) {
            Throwable cause = failure.getCause();
            if (cause != null && cause.getClass().getSimpleName().equals("NativeLibraryNotFoundException")) {
                throw unloadable();
            }
            if (failure instanceof SQLException sql && CANNOT_CONNECT.equals(sql.getSQLState())) {
                requireDriver();
            }
            // A driver or a server may quote a part of a malformed URL, decoded or cut short.
            String reason = Passwords.hide(String.valueOf(failure.getMessage()).replace(url, toString()));
            throw failure("connect to", new SQLException(reason));
        }
    }

    /** The drivers of SQLite and DuckDB unpack native code as they first connect. */
    private ResourceException unloadable() {
        return NativeLibrary.unloadable("the driver of " + this, System.getProperty("java.io.tmpdir"));
    }

    private void requireDriver() {
        try {
            DriverManager.getDriver(url);
        } catch (SQLException none) {
            String artifact = DatabaseProduct.of(this).driver;
            throw new ResourceException(Diagnostic.of(
                    "No JDBC driver takes the URL " + Messages.visible(toString())
                            + ". If it is spelt right, supply the jar of its driver by ",
                    new Remedy("driver", "--driver JAR", "the class path"),
                    artifact.isEmpty() ? "." : ". On Maven Central, it is " + artifact + "."));
        }
    }

    /** Returns the failure of an action such as {@code read from}. It has no cause, whose words might hold a password. */
    public ResourceException failure(String action, SQLException cause) {
        // The failure of a batch quotes the whole statement, and is followed by that of the server.
        SQLException first = Objects.requireNonNullElse(cause.getNextException(), cause);
        String reason = String.valueOf(first.getMessage()).replace(url, toString());
        for (String secret : secrets()) {
            reason = reason.replace(secret, "***");
        }
        // The URL of a data source is not known if connecting fails.
        String lines = (pool == null ? reason : Passwords.hide(reason))
                .lines()
                .limit(3)
                .map(String::strip)
                .collect(Collectors.joining(" "));
        return new ResourceException(Diagnostic.of(Messages.visible("Cannot " + action + " " + this + ": " + lines))
                .at(Place.of(toString())));
    }

    private List<String> secrets() {
        return Stream.concat(Stream.ofNullable(password), Passwords.in(url).stream())
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** Returns the URL without its parameters, or a login such as Oracle's {@code user/password@}. */
    @Override
    public String toString() {
        return Passwords.hide(url).replaceFirst("(?s)[?;&].*|\\w* *=.*", "").replaceFirst("(?s)[^:]*@", "");
    }
}

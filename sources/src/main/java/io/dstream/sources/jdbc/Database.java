package io.dstream.sources.jdbc;

import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.ResourceException;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.DatabaseProduct;
import io.dstream.sources.jdbc.internal.Passwords;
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
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It is immutable, and never shows a password. The driver must be on the class path. */
public final class Database {
    /** {@code //user:password@}, as against a port and then a parameter with an at sign. */
    private static final Pattern LOGIN = Pattern.compile("//[^/?;\\[]*:(?:[^?;]*|(?!\\d+[/?;,]).*)@");

    /** The SQL state of a missing driver, among other things. */
    private static final String CANNOT_CONNECT = "08001";

    private final String url;
    private final @Nullable String password;

    private Database(String url, @Nullable String password) {
        this.url = url;
        this.password = password;
    }

    /** Names a database by a URL such as {@code jdbc:postgresql://localhost/shop?user=ada}. */
    public static Database at(String url) {
        if (!url.startsWith("jdbc:") || LOGIN.matcher(url).find()) {
            throw new PlanException("A database is named as in jdbc:postgresql://HOST:PORT/DATABASE, then ?user=NAME,"
                    + " with no login before the host. Give the password apart.");
        }
        return new Database(url, null);
    }

    /** Logs in with a password. */
    public Database password(String secret) {
        return new Database(url, secret);
    }

    /** Returns the word of the URL that chooses the driver, such as {@code postgresql}. */
    public String subprotocol() {
        return url.split("[:+]", 3)[1];
    }

    /** Returns the file of SQLite or DuckDB that the URL names, if any. */
    Optional<Path> file() {
        return DatabaseProduct.of(this).file(url.replaceFirst("^jdbc:[^:]*:?", ""));
    }

    /** Returns a new connection, with some properties for its driver, on which nothing is committed by itself. */
    public Connection connect(Map<String, String> driverProperties) {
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
        String lines = reason.lines().limit(3).map(String::strip).collect(Collectors.joining(" "));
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

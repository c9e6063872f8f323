package io.dstream.sources.jdbc;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.DatabaseProduct;
import io.dstream.sources.jdbc.internal.Passwords;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It is immutable, and never shows a password. The driver must be on the class path. */
public final class Database {
    /** {@code //user:password@}, as against a port and then a parameter with an at sign. */
    private static final Pattern LOGIN = Pattern.compile("//[^/?;\\[]*:(?:[^?;]*|(?!\\d+[/?;,]).*)@");

    /** A colon would start the name of a database that is in memory or elsewhere. */
    private static final Pattern FILE = Pattern.compile("jdbc:(?:sqlite|duckdb):(?!~)([^:?;\\x00]+)(?:[?;].*)?");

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

    /** Returns the kind of database that the URL names. */
    public DatabaseProduct product() {
        return DatabaseProduct.of(url);
    }

    /** Returns the file of SQLite or DuckDB, if the URL is no more than its path and any parameters. */
    public Optional<Path> file() {
        Matcher file = FILE.matcher(url);
        return file.matches() ? Optional.of(Path.of(file.group(1))) : Optional.empty();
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
            if (String.valueOf(failure.getCause()).contains("NativeLibraryNotFound")) {
                throw unloadable();
            }
            // A driver or a server may quote a part of a malformed URL, decoded or cut short.
            String reason = Passwords.hide(String.valueOf(failure.getMessage()).replace(url, toString()));
            throw reason.startsWith("No suitable driver")
                    ? noDriver()
                    : failure("connect to", new SQLException(reason));
        }
    }

    /** The drivers of SQLite and DuckDB unpack native code as they first connect. */
    private ResourceException unloadable() {
        return NativeLibrary.unloadable("the driver of " + this, System.getProperty("java.io.tmpdir"));
    }

    private ResourceException noDriver() {
        String artifact = product().driver.isEmpty() ? "" : " On Maven Central, it is " + product().driver + ".";
        return new ResourceException("No JDBC driver takes the URL " + Messages.visible(toString())
                + ". If it is spelt right, give the command the jar of its driver with --driver JAR or, in Java, put"
                + " that on the class path." + artifact);
    }

    /** Has a transaction take days and hours in UTC, rather than in the zone of this machine or of the server. */
    public void useUtc(Connection connection) throws SQLException {
        if (!product().useUtc.isEmpty()) {
            execute(connection, product().useUtc);
        }
    }

    /** Runs a statement, and ignores any result. */
    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Undoes what was not committed, which not every driver does by itself, and closes a connection. */
    public static void release(Connection connection) {
        try (connection) {
            connection.rollback();
        } catch (SQLException lost) {
            // The server undoes the work of a connection that it has lost.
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
        return new ResourceException(Messages.visible("Cannot " + action + " " + this + ": " + lines));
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

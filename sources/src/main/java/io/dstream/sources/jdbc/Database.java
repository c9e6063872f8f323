package io.dstream.sources.jdbc;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It is immutable, and never shows a password. The driver must be on the class path. */
public final class Database {
    private static final String POSTGRESQL = "jdbc:postgresql:";
    /** {@code //user:password@}, as against a port and then a parameter with an at sign. */
    private static final Pattern LOGIN = Pattern.compile("//[^/?;\\[]*:(?:[^?;]*|(?!\\d+[/?;,]).*)@");

    private static final Pattern SECRET = Pattern.compile("(?i)(?:pass|pwd|secret|token|key)\\w*=([^&;]+)");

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

    /** Tells whether this is PostgreSQL, whose own types are known. */
    public boolean isPostgres() {
        return url.startsWith(POSTGRESQL);
    }

    /** Returns a new connection on which nothing is committed by itself. */
    public Connection connect() {
        Properties properties = new Properties();
        if (password != null) {
            properties.setProperty("password", password);
        }
        if (isPostgres()) {
            properties.setProperty("reWriteBatchedInserts", "true");
            // Otherwise the driver, not the server, spells some values as text, and in the zone of this machine.
            properties.setProperty("binaryTransfer", "false");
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
        } catch (SQLException failure) {
            throw failure("connect to", failure);
        }
    }

    /** Has PostgreSQL take days and hours in UTC, since its driver would pass on the zone of this machine. */
    public void begin(Connection connection) throws SQLException {
        if (isPostgres()) {
            try (Statement settings = connection.createStatement()) {
                settings.execute("SET LOCAL TIME ZONE 'UTC'; SET LOCAL intervalstyle = iso_8601");
            }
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
        return Stream.concat(
                        Stream.ofNullable(password),
                        SECRET.matcher(url).results().map(match -> match.group(1)))
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** Returns the URL without its parameters, or a login such as Oracle's {@code user/password@}. */
    @Override
    public String toString() {
        return url.replaceFirst("(?s)[?;&].*|\\w*=.*", "").replaceFirst("(?s)[^:]*@", "");
    }
}

package io.dstream.sources.jdbc.internal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection of a user's pool. Closing it first undoes whatever reading and writing set in its session. */
public final class BorrowedConnection implements InvocationHandler {
    private final Connection connection;
    private final boolean wasAutoCommit;
    private final boolean wasReadOnly;
    private final List<String> restoring = new ArrayList<>();
    private boolean isClosed;

    private BorrowedConnection(Connection connection, DatabaseProduct product) throws SQLException {
        this.connection = connection;
        this.wasAutoCommit = connection.getAutoCommit();
        this.wasReadOnly = connection.isReadOnly();
        switch (product) {
            case MYSQL ->
                note(
                        "SET SESSION ",
                        "SHOW SESSION VARIABLES WHERE Variable_name IN"
                                + " ('time_zone', 'sql_mode', 'net_write_timeout', 'tx_read_only', 'transaction_read_only')");
            case SQLITE -> note("PRAGMA ", "SELECT 'query_only', query_only FROM pragma_query_only");
            case DUCKDB ->
                note(
                        "SET SESSION ",
                        "SELECT name, value FROM duckdb_settings() WHERE name IN ('TimeZone', 'jdbc_stream_results')");
            case POSTGRESQL, OTHER -> {
                // What is set there ends with the transaction.
            }
        }
    }

    /** Takes over a connection as it is now. */
    public static Connection of(Connection connection, DatabaseProduct product) throws SQLException {
        return (Connection) Proxy.newProxyInstance(
                BorrowedConnection.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                new BorrowedConnection(connection, product));
    }

    private void note(String command, String namesAndValues) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet settings = statement.executeQuery(namesAndValues)) {
            while (settings.next()) {
                // DuckDB's flag has no value until it is set, and its driver breaks if it is reset to none.
                String value = Objects.requireNonNullElse(settings.getString(2), "false");
                restoring.add(command + settings.getString(1) + " = " + literal(value));
            }
        }
    }

    private static String literal(String value) {
        return value.matches("\\d+") ? value : "'" + value.replace("'", "''") + "'";
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getName().equals("close")) {
            giveBack();
            return null;
        }
        if (isClosed && method.getName().equals("rollback")) {
            // It may be serving someone else by now.
            throw new SQLException("The connection has been given back.");
        }
        try {
            return method.invoke(connection, arguments);
        } catch (InvocationTargetException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
    }

    private void giveBack() throws SQLException {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try (connection) {
            try {
                restore();
            } catch (SQLException unrestored) {
                // So that the pool hands it to nobody else.
                connection.abort(Runnable::run);
            }
        }
    }

    private void restore() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.rollback();
            connection.setAutoCommit(true);
        }
        for (String statement : restoring) {
            Connections.execute(connection, statement);
        }
        if (connection.isReadOnly() != wasReadOnly) {
            connection.setReadOnly(wasReadOnly);
        }
        connection.setAutoCommit(wasAutoCommit);
    }
}

package io.dstream.sources.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** What the source and the sink both do with a connection. */
public final class Connections {
    private Connections() {}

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
}

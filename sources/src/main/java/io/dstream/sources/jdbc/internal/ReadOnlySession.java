package io.dstream.sources.jdbc.internal;

import io.dstream.ResourceException;
import io.dstream.sources.jdbc.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A connection that cannot write, with the one statement that it may run. Even preparing a statement can have effects. */
public final class ReadOnlySession implements AutoCloseable {
    private final Database database;
    private final JdbcDialect dialect;
    private final Connection connection;
    private final QueryText query;

    public ReadOnlySession(SqlQuery given) {
        this.database = given.database();
        this.dialect = JdbcDialect.of(database);

        this.connection = dialect.connect(database);
        try {
            dialect.beginReading(connection);
            DatabaseProduct.of(database).useUtc(connection);
            this.query = QueryText.of(given, connection);
        } catch (SQLException failure) {
            close();
            throw database.failure("query", failure);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    public List<SqlColumn> describe() {
        try {
            return dialect.describe(query, connection);
        } catch (SQLException failure) {
            throw database.failure("query", failure);
        }
    }

    /** Starts the query, unless its columns are no longer those that were planned on. */
    QueryRows execute(List<SqlColumn> columns) {
        try {
            if (!dialect.stillGives(columns, query, connection)) {
                throw ResourceException.changed("The schema of " + database);
            }
            return dialect.execute(query, columns, connection);
        } catch (SQLException failure) {
            throw database.failure("query", failure);
        }
    }

    /** Closes it in the middle of a result. */
    void abandon() {
        try {
            dialect.abandon(connection);
        } catch (SQLException lost) {
            // A connection that is lost sends no more rows.
        }
        close();
    }

    @Override
    public void close() {
        Connections.release(connection);
    }
}

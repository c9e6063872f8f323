package io.dstream.sources.jdbc.internal;

import io.dstream.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB. Its driver passes times through the zone of this machine, so the database spells them as text. */
final class DuckDbDialect extends JdbcDialect {
    /** The file is not opened read-only, since then this process could not also write to it. */
    @Override
    void beginReading(Connection connection) throws SQLException {
        // As a property, it would not go with the other connections of this process.
        Connections.execute(connection, "SET SESSION jdbc_stream_results = true");
        // Otherwise the driver would begin a transaction of its own.
        connection.setAutoCommit(true);
        Connections.execute(connection, "BEGIN TRANSACTION READ ONLY");
    }

    @Override
    public Object parameter(Object value) {
        return SqlTimes.asText(value);
    }

    @Override
    int parameterCount(PreparedStatement statement, int given) throws SQLException {
        return statement.getParameterMetaData().getParameterCount();
    }

    /** The types of a query may depend on its values, which only running a statement takes into account. */
    @Override
    List<SqlColumn> describe(QueryText query, Connection connection) throws SQLException {
        if (query.parameters().isEmpty() || !query.isSelect()) {
            return super.describe(query, connection);
        }
        List<SqlColumn> columns = new ArrayList<>();
        try (PreparedStatement statement = prepare("DESCRIBE " + query.sql(), query, connection);
                ResultSet described = statement.executeQuery()) {
            while (described.next()) {
                String sqlType = described.getString("column_type");
                columns.add(new SqlColumn(described.getString("column_name"), sqlType, DuckDbTypes.of(sqlType), 0, 0));
            }
        }
        return columns;
    }

    @Override
    Type type(ResultSetMetaData described, int index) throws SQLException {
        return DuckDbTypes.of(described.getColumnTypeName(index));
    }

    @Override
    QueryRows execute(QueryText query, List<SqlColumn> columns, Connection connection) throws SQLException {
        StringJoiner values = new StringJoiner(", ", "SELECT ", " FROM " + query.inParentheses());
        for (int index = 1; index <= columns.size(); index++) {
            values.add("#" + index + (isTakenAsText(columns.get(index - 1).type()) ? "::VARCHAR" : ""));
        }
        String sql = query.isSelect() ? values.toString() : query.sql();
        return new ResultSetRows(prepare(sql, query, connection).executeQuery(), columns, this) {
            @Override
            public boolean next() throws SQLException {
                try {
                    if (super.next()) {
                        return true;
                    }
                } catch (SQLException failure) {
                    throw String.valueOf(failure.getMessage()).endsWith("Java heap space") ? batchTooLarge() : failure;
                } catch (OutOfMemoryError failure) {
                    // The driver had no room left to wrap the error.
                    throw batchTooLarge();
                }
                checkCompleted(sql, query, connection);
                return false;
            }
        };
    }

    private static SQLException batchTooLarge() {
        return new SQLException("Its driver takes 2048 rows at a time, and these do not fit in the heap."
                + " Leave their large values out of the query, or raise the heap (-Xmx).");
    }

    /** The driver ends a streamed result at an error as if it were complete. Only the state of the transaction tells. */
    private void checkCompleted(String sql, QueryText query, Connection connection) throws SQLException {
        try {
            Connections.execute(connection, "SELECT 1");
        } catch (SQLException aborted) {
            Connections.execute(connection, "ROLLBACK");
            beginReading(connection);
            // This meets the error again, with its message, and keeps no rows.
            try (PreparedStatement again = prepare("EXPLAIN ANALYZE " + sql, query, connection)) {
                again.execute();
            }
            throw new SQLException("The query failed before its last row.", aborted);
        }
    }

    private static boolean isTakenAsText(Type type) {
        return !type.isNumber() && !type.equals(Type.BOOL) && !type.equals(Type.BINARY);
    }

    @Override
    @Nullable
    Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        Type type = column.type();
        if (type.isInteger() && !type.equals(Type.UINT64)) {
            return unlessNull(row.getLong(index), row);
        }
        return isTakenAsText(type) ? row.getString(index) : super.value(row, index, column);
    }
}

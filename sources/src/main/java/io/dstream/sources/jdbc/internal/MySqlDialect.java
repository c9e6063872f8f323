package io.dstream.sources.jdbc.internal;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.Database;
import io.dstream.spi.Diagnostic;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads MySQL and MariaDB, with the driver of either. */
final class MySqlDialect extends JdbcDialect {
    /** Statements are prepared on the server: as text it sends only six digits of a float, and describing would run them. */
    @Override
    Connection connect(Database database) {
        return database.connect(
                Map.of("useServerPrepStmts", "true", "emulateUnsupportedPstmts", "false", "yearIsDateType", "false"));
    }

    @Override
    void beginReading(Connection connection) throws SQLException {
        // For the session, since a statement such as DROP would end a transaction and go on without it.
        Connections.execute(connection, "SET SESSION TRANSACTION READ ONLY");
        // By default the server gives up on a reader that pauses for a minute, as one that spills may.
        Connections.execute(connection, "SET net_write_timeout = 86400");
    }

    /** MySQL does not tell the columns of a plan until it has made it, and calls {@code id + ?} a double until it has the value. */
    @Override
    List<SqlColumn> describe(QueryText query, Connection connection) throws SQLException {
        if (query.isSelect() && !query.parameters().isEmpty()) {
            try {
                return columnsOfRun(query.sql() + "\nLIMIT 0", query, connection);
            } catch (SQLException hasItsOwnLimit) {
                // This form comes second since it refuses a name that is there twice.
                return columnsOfRun("SELECT * FROM " + query.inParentheses() + " AS q LIMIT 0", query, connection);
            }
        }
        List<SqlColumn> columns = super.describe(query, connection);
        if (!columns.isEmpty() || !query.sql().matches("(?is)\\s*(explain|show|desc|checksum).*")) {
            return columns;
        }
        return columnsOfRun(query.sql(), query, connection);
    }

    private List<SqlColumn> columnsOfRun(String sql, QueryText query, Connection connection) throws SQLException {
        try (PreparedStatement statement = prepare(sql, query, connection)) {
            return columns(statement.executeQuery().getMetaData());
        }
    }

    /** The drivers would move times to a zone, or drop their fractions. */
    @Override
    public Object parameter(Object value) {
        return SqlTimes.asText(value instanceof Instant at ? LocalDateTime.ofInstant(at, ZoneOffset.UTC) : value);
    }

    /** That of MariaDB ignores values that are left over. */
    @Override
    int parameterCount(PreparedStatement statement, int given) throws SQLException {
        return statement.getParameterMetaData().getParameterCount();
    }

    /** A pool's connection may prepare statements by itself, and then gets only six digits of a float. */
    @Override
    QueryRows execute(QueryText query, List<SqlColumn> columns, Connection connection) throws SQLException {
        PreparedStatement statement = prepare(query.sql(), query, connection);
        boolean isOnServer = statement
                .unwrap(PreparedStatement.class)
                .getClass()
                .getSimpleName()
                .startsWith("Server");
        for (SqlColumn column : columns) {
            if (!isOnServer && column.type().equals(Type.FLOAT32)) {
                throw new PlanException(Diagnostic.of("The float column " + Messages.quote(column.name())
                                + " would lose digits. Set useServerPrepStmts=true for the connection, or cast it to double"
                                + " in the query.")
                        .inColumn(column.name()));
            }
        }
        return execute(statement, columns, connection);
    }

    @Override
    Type type(ResultSetMetaData described, int index) throws SQLException {
        return switch (described.getColumnTypeName(index)) {
            case "BIT" -> bits(described, index);
            case "BIGINT UNSIGNED" -> Type.UINT64;
            case "YEAR" -> Type.INT16;
            // It runs from -838 to 838 hours.
            case "TIME" -> Type.DURATION;
            case "DATETIME" -> Type.TIMESTAMP;
            case "TIMESTAMP" -> Type.INSTANT;
            default -> super.type(described, index);
        };
    }

    private static Type bits(ResultSetMetaData described, int index) throws SQLException {
        if (described.getPrecision(index) == 1) {
            return Type.BOOL;
        }
        if (described.getTableName(index).isEmpty()) {
            throw new PlanException(Diagnostic.of("The column " + Messages.quote(described.getColumnLabel(index))
                            + " is computed from bits, which the server sends now as bytes and now as digits."
                            + " Make it a number in the query, as in max(x + 0).")
                    .inColumn(described.getColumnLabel(index)));
        }
        return Type.UINT64;
    }

    /** Both stream, but each has its own way to ask for it. */
    @Override
    int fetchSize(Connection connection) throws SQLException {
        return connection.getMetaData().getDriverName().startsWith("MariaDB") ? 1 : Integer.MIN_VALUE;
    }

    @Override
    @Nullable
    Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        return switch (column.type().kind()) {
            // A boolean is a tinyint(1), which holds other numbers too.
            case BOOL, INT16, INT32, INT64 -> unlessNull(row.getLong(index), row);
            case UINT64 -> column.sqlType().equals("BIT") ? unlessNull(row.getLong(index), row) : row.getString(index);
            case DATE -> time(row, index, LocalDate.class);
            case TIMESTAMP, INSTANT -> time(row, index, LocalDateTime.class);
            case STRING ->
                column.sqlType().startsWith("DECIMAL") ? digits(row.getBigDecimal(index)) : row.getString(index);
            default -> super.value(row, index, column);
        };
    }

    private static @Nullable String digits(@Nullable BigDecimal number) {
        return number == null ? null : number.toPlainString();
    }

    /** A driver may give null for 0000-00-00, which only its text tells from a true null. */
    private static @Nullable Object time(ResultSet row, int index, Class<?> type) throws SQLException {
        Object time = row.getObject(index, type);
        return time == null ? row.getString(index) : time;
    }

    /** Closing would first read the rest of the result. */
    @Override
    void abandon(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }
}

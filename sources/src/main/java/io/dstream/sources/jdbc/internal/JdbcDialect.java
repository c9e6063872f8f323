package io.dstream.sources.jdbc.internal;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to read a database by standard JDBC. A subclass has what one product does otherwise. */
public class JdbcDialect {
    static final int MICROS_DIGITS = 6;

    private static final int UINT64_DIGITS = 20;
    /** A driver holds a whole fetch, whatever the size of its rows. */
    private static final int FETCH_ROWS = 100;

    public static JdbcDialect of(Database database) {
        return switch (DatabaseProduct.of(database)) {
            case POSTGRESQL -> new PostgresDialect();
            case MYSQL -> new MySqlDialect();
            case SQLITE -> new SqliteDialect();
            case DUCKDB -> new DuckDbDialect();
            case OTHER -> new JdbcDialect();
        };
    }

    Connection connect(Database database) {
        return database.connect(Map.of());
    }

    /** Makes a new connection read-only. */
    void beginReading(Connection connection) throws SQLException {
        try {
            connection.setReadOnly(true);
        } catch (SQLException unsupported) {
            // It is only a hint, and the transaction is rolled back in any case.
        }
    }

    /** Prepares a query, or a statement around it, with its values bound. */
    PreparedStatement prepare(String sql, QueryText query, Connection connection) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        try {
            List<@Nullable Object> values = query.parameters();
            int wanted = values.isEmpty() ? 0 : parameterCount(statement, values.size());
            if (wanted != values.size()) {
                throw new PlanException("The query has " + Messages.count(wanted, "parameter") + ", but is given "
                        + Messages.count(values.size(), "value") + ".");
            }
            for (int index = 1; index <= values.size(); index++) {
                Object value = values.get(index - 1);
                if (value == null) {
                    statement.setNull(index, Types.NULL);
                } else {
                    statement.setObject(index, parameter(withoutZone(value)));
                }
            }
            return statement;
        } catch (SQLException | RuntimeException failure) {
            statement.close();
            throw failure;
        }
    }

    /** Returns how many values a statement takes, or the number given if the driver itself refuses a wrong one. */
    int parameterCount(PreparedStatement statement, int given) throws SQLException {
        return given;
    }

    private static Object withoutZone(Object value) {
        if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : value;
    }

    /** Returns what to bind for a value, in a query or in an insert. */
    public Object parameter(Object value) {
        return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }

    List<SqlColumn> describe(QueryText query, Connection connection) throws SQLException {
        try (PreparedStatement statement = prepare(query.sql(), query, connection)) {
            return columns(statement.getMetaData());
        }
    }

    /** Returns the columns of a select. Only SQLite must run it to tell. */
    public final List<SqlColumn> describe(String select, Connection connection) throws SQLException {
        return describe(QueryText.ofOwnSelect(select), connection);
    }

    final List<SqlColumn> columns(@Nullable ResultSetMetaData described) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int index = 1; described != null && index <= described.getColumnCount(); index++) {
            columns.add(column(described, index));
        }
        return columns;
    }

    /** Tells whether a query has the columns that it had. */
    boolean stillGives(List<SqlColumn> columns, QueryText query, Connection connection) throws SQLException {
        return describe(query, connection).equals(columns);
    }

    SqlColumn column(ResultSetMetaData described, int index) throws SQLException {
        return new SqlColumn(
                described.getColumnLabel(index),
                described.getColumnTypeName(index),
                type(described, index),
                described.getPrecision(index),
                described.getScale(index));
    }

    Type type(ResultSetMetaData described, int index) throws SQLException {
        int scale = described.getScale(index);
        TickUnit unit = scale > MICROS_DIGITS ? TickUnit.NANOS : TickUnit.MICROS;
        boolean isSigned = described.isSigned(index);
        return switch (described.getColumnType(index)) {
            case Types.BOOLEAN -> Type.BOOL;
            case Types.TINYINT, Types.SMALLINT -> isSigned ? Type.INT16 : Type.INT32;
            case Types.INTEGER -> isSigned ? Type.INT32 : Type.INT64;
            case Types.BIGINT -> isSigned ? Type.INT64 : Type.decimal(UINT64_DIGITS, 0);
            case Types.REAL -> Type.FLOAT32;
            case Types.FLOAT, Types.DOUBLE -> Type.FLOAT64;
            case Types.NUMERIC, Types.DECIMAL -> SqlColumn.decimal(described.getPrecision(index), scale);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BINARY;
            case Types.DATE -> Type.DATE;
            case Types.TIME -> Type.TIME.withUnit(unit);
            case Types.TIMESTAMP -> Type.TIMESTAMP.withUnit(unit);
            case Types.TIMESTAMP_WITH_TIMEZONE -> Type.INSTANT.withUnit(unit);
            default -> Type.STRING;
        };
    }

    /** Starts a query, in such a way that its result is not held whole. */
    QueryRows execute(QueryText query, List<SqlColumn> columns, Connection connection) throws SQLException {
        return execute(prepare(query.sql(), query, connection), columns, connection);
    }

    final QueryRows execute(PreparedStatement statement, List<SqlColumn> columns, Connection connection)
            throws SQLException {
        statement.setFetchSize(fetchSize(connection));
        return new ResultSetRows(statement.executeQuery(), columns, this);
    }

    int fetchSize(Connection connection) throws SQLException {
        return FETCH_ROWS;
    }

    /** Returns a value for {@link SqlValueAppender#append}. Integers come as text, since a driver would cut 2.5 or 'n/a' short. */
    @Nullable
    Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        return switch (column.type().kind()) {
            case BOOL -> unlessNull(row.getBoolean(index) ? 1 : 0, row);
            case FLOAT32 -> unlessNull((double) row.getFloat(index), row);
            case FLOAT64 -> unlessNull(row.getDouble(index), row);
            case BINARY -> row.getBytes(index);
            case DATE -> row.getObject(index, LocalDate.class);
            case TIME -> row.getObject(index, LocalTime.class);
            case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
            case INSTANT -> row.getObject(index, OffsetDateTime.class);
            default -> row.getString(index);
        };
    }

    static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }

    /** Stops a result whose other rows are not wanted. */
    void abandon(Connection connection) throws SQLException {}
}

package io.dstream.sources.jdbc.internal;

import io.dstream.Type;
import io.dstream.sources.jdbc.Database;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads SQLite, where each value has a type of its own. So a query is run once more, to find those of its columns. */
final class SqliteDialect extends JdbcDialect {
    private static final String SQLITE_OPEN_READONLY = "1";

    @Override
    Connection connect(Database database) {
        return database.connect(Map.of("open_mode", SQLITE_OPEN_READONLY));
    }

    /** The URL may have a mode of its own. */
    @Override
    void beginReading(Connection connection) throws SQLException {
        Connections.execute(connection, "PRAGMA query_only = true");
    }

    @Override
    List<SqlColumn> describe(QueryText query, Connection connection) throws SQLException {
        List<SqliteTypeInference> columns = declared(query, connection).stream()
                .map(SqliteTypeInference::new)
                .toList();
        if (columns.isEmpty()) {
            return List.of();
        }
        try (PreparedStatement statement = prepare(query.sql(), query, connection);
                ResultSet rows = statement.executeQuery()) {
            for (long row = 1; rows.next(); row++) {
                for (int position = 0; position < columns.size(); position++) {
                    columns.get(position).add(stored(rows, position + 1), row);
                }
            }
        }
        return columns.stream().map(SqliteTypeInference::column).toList();
    }

    private List<SqlColumn> declared(QueryText query, Connection connection) throws SQLException {
        try (PreparedStatement statement = prepare(query.sql(), query, connection)) {
            try {
                return columns(statement.getMetaData());
            } catch (SQLException none) {
                // The driver fails to count the columns of a statement that has none.
                return List.of();
            }
        }
    }

    /** A parameter with no value would be null. */
    @Override
    int parameterCount(PreparedStatement statement, int given) throws SQLException {
        return statement.getParameterMetaData().getParameterCount();
    }

    /** Times become the text that SQLite's functions read, and not milliseconds by the local zone. A decimal as text would equal no number. */
    @Override
    public Object parameter(Object value) {
        if (value instanceof BigDecimal || value instanceof BigInteger) {
            BigDecimal number = new BigDecimal(value.toString());
            boolean isLong = BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
            return isLong ? (Object) number.longValue() : (Object) number.doubleValue();
        }
        return SqlTimes.asText(value);
    }

    /** Each value is checked as it is read. */
    @Override
    boolean stillGives(List<SqlColumn> columns, QueryText query, Connection connection) throws SQLException {
        return names(declared(query, connection)).equals(names(columns));
    }

    private static List<String> names(List<SqlColumn> columns) {
        return columns.stream().map(SqlColumn::name).toList();
    }

    @Override
    @Nullable
    Object value(ResultSet row, int index, SqlColumn column) throws SQLException {
        Object value = stored(row, index);
        return value instanceof String && column.type().equals(Type.BINARY) ? row.getBytes(index) : value;
    }

    /** SQLite stores any bytes as text, and the driver would replace those that are not UTF-8. */
    private static @Nullable Object stored(ResultSet row, int index) throws SQLException {
        Object value = row.getObject(index);
        if (value instanceof String text && text.indexOf('\uFFFD') >= 0) {
            byte[] bytes = row.getBytes(index);
            return Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8)) ? text : bytes;
        }
        return value;
    }
}

package io.dstream.testing.differential;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One table twice: as a pipeline in any mode, and as a query whose extra column {@code o} gives the order of the rows. In
 * SQL, what we hold as a long is an integer, and binary values are hexadecimal.
 */
record Twin(Function<Mode, Pipeline> pipeline, String sql) {
    static Twin of(DataFrame frame) {
        List<String> rows = new ArrayList<>();
        for (List<Object> row : rowsOf(frame)) {
            rows.add(row.stream().map(Twin::literal).collect(Collectors.joining(", ", "(", ", " + rows.size() + ")")));
        }
        String typing = frame.schema().fields().stream()
                .map(field -> "null::" + sqlType(field.type()) + " as " + field.name())
                .collect(Collectors.joining(", ", "select ", ", 0 as o where false"));
        return new Twin(
                mode -> frame.numObs() > 1000
                        ? Pipeline.from(frame.chunkSize(700)).with(mode.settings())
                        : mode.from(frame),
                rows.isEmpty() ? typing : typing + " union all values " + String.join(", ", rows));
    }

    Schema schema() {
        return pipeline.apply(Mode.all().get(0)).schema();
    }

    List<Field> fields() {
        return schema().fields();
    }

    /** Adds a step, and a query over {@code t} that selects its columns and then {@code o}. */
    Twin then(UnaryOperator<Pipeline> step, String query) {
        return new Twin(pipeline.andThen(step), "with t as (" + sql + ") " + query);
    }

    /** Returns the rows of the query, in order. */
    List<List<Object>> rowsIn(Connection duckDb) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery("select * exclude (o) from (" + sql + ") order by o")) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(plain(result.getObject(column)));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    static List<List<Object>> rowsOf(DataFrame frame) {
        return rowsOf(frame.schema().names().stream().map(frame::column).toList());
    }

    static List<List<Object>> rowsOf(Chunk chunk) {
        return rowsOf(List.of(chunk.columns()));
    }

    private static List<List<Object>> rowsOf(List<Column> columns) {
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < columns.get(0).size(); row++) {
            Object[] values = new Object[columns.size()];
            for (int position = 0; position < values.length; position++) {
                values[position] = plain(value(columns.get(position), row));
            }
            rows.add(Arrays.asList(values));
        }
        return rows;
    }

    private static Object value(Column column, int row) {
        if (column instanceof LongColumn longs
                && !column.isNull(row)
                && !column.type().equals(Type.UINT64)) {
            return longs.raw(row);
        }
        return column.getObject(row) instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : column.getObject(row);
    }

    /** Returns a value of either side in the class that they are compared in. */
    static Object plain(Object value) {
        if (value instanceof Double number) {
            return number + 0.0;
        }
        return value instanceof Long || value instanceof Integer
                ? BigInteger.valueOf(((Number) value).longValue())
                : value instanceof BigDecimal wide ? wide.unscaledValue() : value;
    }

    private static String sqlType(Type type) {
        return type.isFloat() ? "double" : type.isHeldAsBytes() && !type.isDecimal() ? "varchar" : "hugeint";
    }

    private static String literal(Object value) {
        if (value == null) {
            return "null";
        }
        return "'" + value.toString().replace("'", "''") + "'::"
                + (value instanceof Double ? "double" : value instanceof String ? "varchar" : "hugeint");
    }
}

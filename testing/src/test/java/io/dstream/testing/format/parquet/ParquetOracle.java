package io.dstream.testing.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.Source;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.testing.fixture.Typed;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB as the judge of what a Parquet file holds. Both sides give rows as lists of plain values that have an equals. */
final class ParquetOracle implements AutoCloseable {
    private final Connection duckDb;

    ParquetOracle() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        execute("set threads = 1; set autoinstall_known_extensions = false");
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Has DuckDB write the result of a query, with options such as {@code , compression gzip}. */
    Path write(String query, Path file, String options) throws SQLException {
        execute("copy (%s) to '%s' (format parquet %s)".formatted(query, file, options));
        return file;
    }

    List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= columns; column++) {
                    row.add(plain(result.getObject(column)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Asserts that DuckDB finds the columns and the values of a table in a file. */
    void assertHolds(Path file, Source table) throws SQLException {
        DataFrame frame = table.memCopy();
        assertThat(query("select column_name from (describe from '%s')".formatted(file)))
                .isEqualTo(frame.schema().names().stream().map(List::of).toList());
        String columns = frame.schema().fields().stream()
                .map(field -> comparable(quote(field.name()), field.type(), 0))
                .collect(Collectors.joining(", "));
        List<List<Object>> theirs = query("select %s from '%s'".formatted(columns, file));
        for (int position = 0; position < frame.schema().size(); position++) {
            String name = frame.schema().field(position).name();
            Column ours = frame.column(name);
            assertThat(ours.size()).isEqualTo(theirs.size());
            for (int row = 0; row < ours.size(); row++) {
                Object value = plain(ours, row);
                if (!Objects.equals(value, theirs.get(row).get(position))) {
                    assertThat(value)
                            .as("%s, row %d", name, row)
                            .isEqualTo(theirs.get(row).get(position));
                }
            }
        }
    }

    /** Turns times and bytes into numbers and text inside DuckDB, since its driver loses digits and applies a zone. */
    private static String comparable(String value, Type type, int depth) {
        return switch (type.kind()) {
            case BINARY -> "hex(" + value + ")";
            case DATE -> "(" + value + " - date '1970-01-01')";
            // DuckDB keeps instants to the microsecond.
            case INSTANT -> "epoch_us(" + value + ")";
            case TIME, TIMESTAMP -> (type.unit() == TickUnit.NANOS ? "epoch_ns(" : "epoch_us(") + value + ")";
            case LIST -> {
                String name = "element" + depth;
                String element = comparable(name, type.element(), depth + 1);
                yield element.equals(name)
                        ? value
                        : "list_transform(%s, lambda %s: %s)".formatted(value, name, element);
            }
            case RECORD -> comparableRecord(value, type, depth);
            default -> value;
        };
    }

    private static String comparableRecord(String value, Type type, int depth) {
        List<String> fields = new ArrayList<>();
        boolean differs = false;
        for (Field field : type.fields()) {
            String part = "struct_extract(%s, '%s')".formatted(value, field.name());
            String turned = comparable(part, field.type(), depth);
            differs |= !turned.equals(part);
            fields.add(quote(field.name()) + " := " + turned);
        }
        return differs ? "if(%s is null, null, struct_pack(%s))".formatted(value, String.join(", ", fields)) : value;
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Object plain(Object value) throws SQLException {
        if (value instanceof java.sql.Array list) {
            return plainParts((Object[]) list.getArray());
        } else if (value instanceof java.sql.Struct record) {
            return plainParts(record.getAttributes());
        } else if (value instanceof Map<?, ?> map) {
            List<Object> entries = new ArrayList<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.add(plainParts(entry.getKey(), entry.getValue()));
            }
            return entries;
        } else if (value instanceof Float single) {
            return single.doubleValue();
        }
        return value instanceof Number && !(value instanceof Double) ? new BigDecimal(value.toString()) : value;
    }

    private static List<Object> plainParts(Object... parts) throws SQLException {
        List<Object> plain = new ArrayList<>();
        for (Object part : parts) {
            plain.add(plain(part));
        }
        return plain;
    }

    private static Object plain(Column column, int row) {
        Type type = column.type();
        if (column.isNull(row)) {
            return null;
        } else if (column instanceof ListColumn lists) {
            return IntStream.range(lists.start(row), lists.end(row))
                    .mapToObj(element -> plain(lists.elements(), element))
                    .toList();
        } else if (column instanceof RecordColumn records) {
            return IntStream.range(0, type.fields().size())
                    .mapToObj(field -> plain(records.field(field), row))
                    .toList();
        } else if (type.hasUnit() || type.equals(Type.DATE)) {
            return BigDecimal.valueOf(column.asLongs().raw(row) / (type.equals(Typed.NANO_INSTANT) ? 1000 : 1));
        } else if (type.isInteger()) {
            return new BigDecimal(column.getObject(row).toString());
        }
        Object value = column.getObject(row);
        return value instanceof byte[] bytes ? HexFormat.of().withUpperCase().formatHex(bytes) : value;
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}

package io.dstream.sinks.parquet.internal;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.parquet.internal.metadata.ArrowTypeId;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spells a schema as the value of {@code ARROW:schema}, by which pyarrow and Polars know a duration. That is a FlatBuffer,
 * whose library comes only with Arrow's optional jars.
 */
final class ArrowSchemaWriter {
    private static final int VERSION_5 = 4;
    private static final int SCHEMA_MESSAGE = 1;
    private static final int TRUE = 1;
    private static final int FALSE = 0;
    private static final int DAY = 0;
    private static final int MICROSECOND = 2;
    private static final int NANOSECOND = 3;

    /** A mark and the length of the message come before it. */
    private static final int PREFIX = 2 * Integer.BYTES;

    private ByteBuffer out = ByteBuffer.allocate(0);

    /** The fields of a table in order. Each is absent, an integer, a string, a table or a list of tables. */
    private record Table(List<@Nullable Object> fields) {}

    private ArrowSchemaWriter() {}

    static String encode(Schema schema) {
        ArrowSchemaWriter writer = new ArrowSchemaWriter();
        writer.reserve(PREFIX + Integer.BYTES);
        writer.put(PREFIX, table(VERSION_5, SCHEMA_MESSAGE, table(null, fields(schema.fields()))));
        writer.reserve(-writer.out.position() & 7);
        byte[] message = new byte[writer.out.position()];
        writer.out.putInt(0, -1).putInt(Integer.BYTES, message.length - PREFIX).get(0, message);
        return Base64.getEncoder().encodeToString(message);
    }

    private static List<Table> fields(List<Field> fields) {
        return fields.stream().map(field -> field(field.name(), field.type())).toList();
    }

    private static Table field(String name, Type type) {
        int unit = type.unit() == TickUnit.NANOS ? NANOSECOND : MICROSECOND;
        return switch (type.kind()) {
            case INT8, INT16, INT32, INT64 -> leaf(name, ArrowTypeId.INT, Long.bitCount(type.highest()) + 1, TRUE);
            case UINT8, UINT16, UINT32 -> leaf(name, ArrowTypeId.INT, Long.bitCount(type.highest()), FALSE);
            case UINT64 -> leaf(name, ArrowTypeId.INT, Long.SIZE, FALSE);
            case FLOAT32 -> leaf(name, ArrowTypeId.FLOATING_POINT, 1);
            case FLOAT64 -> leaf(name, ArrowTypeId.FLOATING_POINT, 2);
            case BOOL -> leaf(name, ArrowTypeId.BOOL);
            case STRING -> leaf(name, ArrowTypeId.UTF8);
            case BINARY -> leaf(name, ArrowTypeId.BINARY);
            case DATE -> leaf(name, ArrowTypeId.DATE, DAY);
            case TIME -> leaf(name, ArrowTypeId.TIME, unit, Long.SIZE);
            case TIMESTAMP -> leaf(name, ArrowTypeId.TIMESTAMP, unit);
            case INSTANT -> leaf(name, ArrowTypeId.TIMESTAMP, unit, "UTC");
            case DURATION -> leaf(name, ArrowTypeId.DURATION, unit);
            case DECIMAL -> leaf(name, ArrowTypeId.DECIMAL, type.precision(), type.scale());
            case LIST -> field(name, ArrowTypeId.LIST, table(), List.of(field("element", type.element())));
            case RECORD -> field(name, ArrowTypeId.STRUCT, table(), fields(type.fields()));
        };
    }

    private static Table leaf(String name, ArrowTypeId id, Object... parameters) {
        return field(name, id, table(parameters), List.of());
    }

    private static Table field(String name, ArrowTypeId id, Table parameters, List<Table> children) {
        return table(name, /* nullable */ TRUE, id.number(), parameters, /* dictionary */ null, children);
    }

    private static Table table(@Nullable Object... fields) {
        return new Table(Arrays.asList(fields));
    }

    /** Fills a slot of four bytes with an integer, or with the offset of anything else, which it appends. */
    private void put(int slot, Object value) {
        int content = value instanceof Integer number ? number : append(value) - slot;
        out.putInt(slot, content);
    }

    private int append(Object value) {
        if (value instanceof Table table) {
            return appendTable(table.fields());
        }
        if (value instanceof List<?> tables) {
            int start = reserve((1 + tables.size()) * Integer.BYTES);
            out.putInt(start, tables.size());
            for (int index = 0; index < tables.size(); index++) {
                put(start + (1 + index) * Integer.BYTES, tables.get(index));
            }
            return start;
        }
        byte[] text = ((String) value).getBytes(StandardCharsets.UTF_8);
        int start = reserve(Integer.BYTES + text.length + 1);
        out.putInt(start, text.length).put(start + Integer.BYTES, text);
        return start;
    }

    private int appendTable(List<@Nullable Object> fields) {
        int vtableBytes = (2 + fields.size()) * Short.BYTES;
        int tableBytes = (1 + fields.size()) * Integer.BYTES;
        int vtable = reserve(vtableBytes);
        int start = reserve(tableBytes);
        out.putShort(vtable, (short) vtableBytes)
                .putShort(vtable + Short.BYTES, (short) tableBytes)
                .putInt(start, start - vtable);
        for (int index = 0; index < fields.size(); index++) {
            Object field = fields.get(index);
            if (field != null) {
                int offset = (1 + index) * Integer.BYTES;
                out.putShort(vtable + (2 + index) * Short.BYTES, (short) offset);
                put(start + offset, field);
            }
        }
        return start;
    }

    /** Appends so many zeros, padded to a multiple of four, and returns where they start. */
    private int reserve(int length) {
        int start = out.position();
        int end = (start + length + 3) & -Integer.BYTES;
        if (end > out.capacity()) {
            out = ByteBuffer.wrap(Arrays.copyOf(out.array(), 2 * end)).order(ByteOrder.LITTLE_ENDIAN);
        }
        out.position(end);
        return start;
    }
}

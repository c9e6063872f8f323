package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The readers of each class of component. One is chosen for each column, so that a row needs no look at a type. */
final class ValueReaders {
    private static final int UUID_BYTES = 16;
    private static final int UUID_CHARACTERS = 36;

    private ValueReaders() {}

    /** Returns a reader for a class that is no number, list or record, from the kind of column that it makes. */
    static ValueReader of(Class<?> javaType) {
        if (javaType == String.class) {
            return (column, row) -> ((StringColumn) column).get(row);
        }
        if (javaType.isEnum()) {
            Map<String, Object> constants = new HashMap<>();
            for (Object constant : javaType.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
            return (column, row) -> constants.get(((StringColumn) column).get(row));
        }
        if (javaType == OffsetDateTime.class) {
            return (column, row) ->
                    BoxedValues.get(column, row) instanceof Instant at ? at.atOffset(ZoneOffset.UTC) : null;
        }
        return javaType == UUID.class ? ValueReaders::uuidOfText : BoxedValues::get;
    }

    static ValueReader ofNumbers(Type wanted, Type stored) {
        if (wanted.kind() == Type.Kind.FLOAT64 && stored.isFloat()) {
            return (column, row) -> ((DoubleColumn) column).raw(row);
        }
        boolean isLong = stored.isInteger() && stored.kind() != Type.Kind.UINT64;
        if (isLong && wanted.kind() == Type.Kind.INT64) {
            return (column, row) -> ((LongColumn) column).raw(row);
        }
        if (isLong && wanted.kind() == Type.Kind.INT32) {
            return (column, row) -> {
                long value = ((LongColumn) column).raw(row);
                return value == (int) value ? Integer.valueOf((int) value) : null;
            };
        }
        return new LosslessNumbers(wanted)::read;
    }

    static ValueReader ofLists(ValueReader reader) {
        return (column, row) -> {
            ListColumn lists = (ListColumn) column;
            Column elements = lists.elements();
            List<@Nullable Object> values = new ArrayList<>(lists.length(row));
            for (int at = lists.start(row); values.size() < lists.length(row); at++) {
                Object value = elements.isNull(at) ? null : reader.read(elements, at);
                if (value == null && !elements.isNull(at)) {
                    return null;
                }
                values.add(value);
            }
            return values;
        };
    }

    static ValueReader ofRecords(RecordMapping<?> shape, int[] positions, ValueReader[] readers) {
        return (column, row) -> {
            @Nullable Object[] values = new Object[positions.length];
            for (int index = 0; index < values.length; index++) {
                Column field = ((RecordColumn) column).field(positions[index]);
                values[index] = field.isNull(row) ? null : readers[index].read(field, row);
                if (values[index] == null && !shape.takesNull(index, field, row)) {
                    return null;
                }
            }
            return shape.create(values);
        };
    }

    static @Nullable UUID uuidOfBytes(Column column, int row) {
        StringColumn values = (StringColumn) column;
        ByteBuffer bytes = ByteBuffer.wrap(values.bytes(), values.start(row), values.end(row) - values.start(row));
        return bytes.remaining() == UUID_BYTES ? new UUID(bytes.getLong(), bytes.getLong()) : null;
    }

    /** The JDK also takes groups of other lengths, and drops their extra digits. */
    private static @Nullable UUID uuidOfText(Column column, int row) {
        String text = ((StringColumn) column).get(row);
        if (text == null || text.length() != UUID_CHARACTERS) {
            return null;
        }
        try {
            UUID id = UUID.fromString(text);
            return id.toString().equalsIgnoreCase(text) ? id : null;
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }
}

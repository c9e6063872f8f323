package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumn;
import io.dstream.RecordColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between stored values and Java objects. */
public final class BoxedValues {
    private BoxedValues() {}

    public static @Nullable Object get(Column column, int row) {
        if (column.type().isDecimal()) {
            return Decimals.get(column, row);
        }
        if (column.type().isNested()) {
            return column instanceof ListColumn lists ? getList(lists.get(row)) : getRecord((RecordColumn) column, row);
        }
        if (column instanceof StringColumn strings) {
            return column.type().kind() == Type.Kind.BINARY
                    ? Arrays.copyOfRange(strings.bytes(), strings.start(row), strings.end(row))
                    : strings.get(row);
        }
        if (column instanceof DoubleColumn doubles) {
            return doubles.get(row);
        }
        long value = ((LongColumn) column).get(row);
        TickUnit unit = column.type().unit();
        return switch (column.type().kind()) {
            case BOOL -> Boolean.valueOf(value != 0);
            case UINT64 -> new BigInteger(Long.toUnsignedString(value));
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.ofSecondOfDay(unit.seconds(value)).withNano(unit.nanos(value));
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(unit.seconds(value), unit.nanos(value), ZoneOffset.UTC);
            case INSTANT -> Instant.ofEpochSecond(unit.seconds(value), unit.nanos(value));
            case DURATION -> Duration.ofSeconds(unit.seconds(value), unit.nanos(value));
            default -> Long.valueOf(value);
        };
    }

    private static List<@Nullable Object> getList(Column elements) {
        List<@Nullable Object> list = new ArrayList<>(elements.size());
        for (int element = 0; element < elements.size(); element++) {
            list.add(elements.getObject(element));
        }
        return list;
    }

    private static Map<String, @Nullable Object> getRecord(RecordColumn records, int row) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Field field : records.type().fields()) {
            map.put(field.name(), records.field(map.size()).getObject(row));
        }
        return map;
    }

    public static void append(@Nullable Object value, ColumnBuffer buffer) {
        if (value == null) {
            buffer.appendNull();
        } else if (!tryAppend(value, buffer)) {
            throw new DataException(Messages.quote(value.toString()) + ", of "
                    + value.getClass().getName() + ", is not " + buffer.type().withArticle() + ".");
        }
    }

    private static boolean tryAppend(Object value, ColumnBuffer buffer) {
        Type type = buffer.type();
        if (type.isNested()) {
            return buffer instanceof ListColumnBuffer lists
                    ? tryAppendList(value, lists)
                    : tryAppendRecord(value, (RecordColumnBuffer) buffer);
        }
        if (type.isDecimal()) {
            return value instanceof BigDecimal exact
                    ? Decimals.append(exact, buffer)
                    : value instanceof Number && tryAppendText(value, buffer);
        }
        if (buffer instanceof StringColumnBuffer strings) {
            byte[] bytes = type.kind() == Type.Kind.BINARY ? binary(value) : utf8(value);
            if (bytes != null) {
                strings.append(bytes, 0, bytes.length);
            }
            return bytes != null;
        }
        if (buffer instanceof DoubleColumnBuffer doubles && value instanceof Number number) {
            doubles.append(type.kind() == Type.Kind.FLOAT32 ? number.floatValue() : number.doubleValue());
            return true;
        }
        if (type.isInteger() && (value instanceof Long || value instanceof Integer)) {
            long integer = ((Number) value).longValue();
            boolean fits = type.holds(integer) && (integer >= 0 || type.kind() != Type.Kind.UINT64);
            if (fits) {
                ((LongColumnBuffer) buffer).append(integer);
            }
            return fits;
        }
        boolean ofRightClass = switch (type.kind()) {
            case BOOL -> value instanceof Boolean;
            case DATE -> value instanceof LocalDate;
            case TIME -> value instanceof LocalTime;
            case TIMESTAMP -> value instanceof LocalDateTime;
            case INSTANT -> value instanceof Instant;
            case DURATION -> value instanceof Duration;
            default -> value instanceof Number;
        };
        return ofRightClass && tryAppendText(value, buffer);
    }

    /** Numbers and times print in the spelling that the parser reads, and it checks range and precision. */
    private static boolean tryAppendText(Object value, ColumnBuffer buffer) {
        byte[] text = value.toString().getBytes(StandardCharsets.UTF_8);
        return new ValueParser(buffer.type()).append(text, 0, text.length, buffer);
    }

    private static boolean tryAppendList(Object value, ListColumnBuffer lists) {
        if (!(value instanceof List<?> list)) {
            return false;
        }
        for (Object element : list) {
            append(element, lists.elements());
        }
        lists.finishRow();
        return true;
    }

    private static boolean tryAppendRecord(Object value, RecordColumnBuffer records) {
        List<Field> fields = records.type().fields();
        if (!(value instanceof Map<?, ?> map)
                || fields.stream()
                                .filter(field -> map.containsKey(field.name()))
                                .count()
                        != map.size()) {
            return false;
        }
        for (int position = 0; position < fields.size(); position++) {
            append(map.get(fields.get(position).name()), records.field(position));
        }
        records.finishRow();
        return true;
    }

    private static byte @Nullable [] binary(Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] remaining = new byte[buffer.remaining()];
            buffer.duplicate().get(remaining);
            return remaining;
        }
        return value instanceof byte[] bytes ? bytes : null;
    }

    private static byte @Nullable [] utf8(Object value) {
        return value instanceof String text && isUnicode(text) ? text.getBytes(StandardCharsets.UTF_8) : null;
    }

    /** Half a surrogate pair has no UTF-8, and would turn into a question mark. */
    private static boolean isUnicode(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && Character.isBmpCodePoint(text.codePointAt(index++))) {
                return false;
            }
        }
        return true;
    }
}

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
import java.time.temporal.ChronoField;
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
        return switch (type.kind()) {
            case LIST -> tryAppendList(value, (ListColumnBuffer) buffer);
            case RECORD -> tryAppendRecord(value, (RecordColumnBuffer) buffer);
            case DECIMAL ->
                value instanceof BigDecimal exact
                        ? Decimals.append(exact, buffer)
                        : value instanceof Number && tryAppendText(value, buffer);
            case STRING -> tryAppendBytes(utf8(value), buffer);
            case BINARY -> tryAppendBytes(binary(value), buffer);
            case FLOAT32 -> value instanceof Number number && appendDouble(number.floatValue(), buffer);
            case FLOAT64 -> value instanceof Number number && appendDouble(number.doubleValue(), buffer);
            case BOOL -> value instanceof Boolean truth && tryAppendLong(truth ? 1 : 0, buffer);
            case DATE -> value instanceof LocalDate date && tryAppendLong(date.toEpochDay(), buffer);
            case TIME ->
                value instanceof LocalTime time
                        && tryAppendTime(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND), buffer);
            case TIMESTAMP ->
                value instanceof LocalDateTime time
                        && tryAppendTime(
                                time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND), buffer);
            case INSTANT -> value instanceof Instant at && tryAppendTime(at.getEpochSecond(), at.getNano(), buffer);
            case DURATION -> value instanceof Duration span && tryAppendTime(span.getSeconds(), span.getNano(), buffer);
            default -> value instanceof Number number && tryAppendInteger(number, buffer);
        };
    }

    private static boolean tryAppendBytes(byte @Nullable [] bytes, ColumnBuffer buffer) {
        if (bytes != null) {
            ((StringColumnBuffer) buffer).append(bytes, 0, bytes.length);
        }
        return bytes != null;
    }

    private static boolean appendDouble(double value, ColumnBuffer buffer) {
        ((DoubleColumnBuffer) buffer).append(value);
        return true;
    }

    private static boolean tryAppendInteger(Number value, ColumnBuffer buffer) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            long integer = value.longValue();
            return (integer >= 0 || buffer.type().kind() != Type.Kind.UINT64) && tryAppendLong(integer, buffer);
        }
        return tryAppendText(value, buffer);
    }

    private static boolean tryAppendTime(long seconds, int nanos, ColumnBuffer buffer) {
        TickUnit unit = buffer.type().unit();
        return unit.holds(seconds, nanos) && tryAppendLong(unit.ticks(seconds, nanos), buffer);
    }

    private static boolean tryAppendLong(long stored, ColumnBuffer buffer) {
        boolean fits = buffer.type().holds(stored);
        if (fits) {
            ((LongColumnBuffer) buffer).append(stored);
        }
        return fits;
    }

    /** Numbers print in the spelling that the parser reads, and it checks range and precision. */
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
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                if (Character.isBmpCodePoint(text.codePointAt(at))) {
                    return false;
                }
                at++;
            }
        }
        return true;
    }

    /** Returns about how many bytes a value takes in a column. */
    static long byteSize(@Nullable Object value, Type type) {
        long bytes = Long.BYTES;
        if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof byte[] binary) {
            bytes += binary.length;
        } else if (type.kind() == Type.Kind.LIST && value instanceof List<?> list) {
            for (Object element : list) {
                bytes += byteSize(element, type.element());
            }
        } else if (type.kind() == Type.Kind.RECORD && value instanceof Map<?, ?> record) {
            for (Field field : type.fields()) {
                bytes += byteSize(record.get(field.name()), field.type());
            }
        }
        return bytes;
    }
}

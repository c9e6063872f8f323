package io.dstream.sources.jdbc;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.ValueParser;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the values of one column of a result. JDBC hands them over one at a time. */
final class ValueReader {
    /** The column of an array's result that holds the elements. */
    private static final int ELEMENT = 2;

    final boolean isWanted;
    private final ColumnBuffer buffer;
    private final Type type;
    private final ValueParser parser;
    private final @Nullable ValueReader elements;
    private long skippedBytes;

    ValueReader(ColumnBuffer buffer, boolean isWanted) {
        this.buffer = buffer;
        this.type = buffer.type();
        this.parser = new ValueParser(type);
        this.isWanted = isWanted;
        this.elements = buffer instanceof ListColumnBuffer lists ? new ValueReader(lists.elements(), true) : null;
    }

    void clear() {
        buffer.clear();
        skippedBytes = 0;
    }

    Column column() {
        return buffer.column();
    }

    /** Returns the size of the values since they were cleared, wanted or not. */
    long bytes() {
        return skippedBytes + column().byteSize(0, buffer.size());
    }

    /** Appends the value in the current row, and tells whether the type holds it exactly. */
    boolean read(ResultSet row, int index) throws SQLException {
        if (!isWanted) {
            String text = type.isHeldAsBytes() || type.isNested() ? row.getString(index) : null;
            skippedBytes += text == null ? Long.BYTES : text.length();
            return true;
        }
        switch (type.kind()) {
            case INT16, INT32, INT64 -> ((LongColumnBuffer) buffer).append(row.getLong(index));
            case BOOL -> ((LongColumnBuffer) buffer).append(row.getBoolean(index) ? 1 : 0);
            case FLOAT32 -> ((DoubleColumnBuffer) buffer).append(row.getFloat(index));
            case FLOAT64 -> ((DoubleColumnBuffer) buffer).append(row.getDouble(index));
            default -> {
                return readObject(row, index);
            }
        }
        if (row.wasNull()) {
            buffer.setNull(buffer.size() - 1);
        }
        return true;
    }

    private boolean readObject(ResultSet row, int index) throws SQLException {
        Object value = switch (type.kind()) {
            case BINARY -> row.getBytes(index);
            case DATE -> row.getObject(index, LocalDate.class);
            case TIME -> row.getObject(index, LocalTime.class);
            case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
            case INSTANT -> row.getObject(index, OffsetDateTime.class);
            case LIST -> row.getArray(index);
            default -> row.getString(index);
        };
        if (value == null) {
            buffer.appendNull();
            return true;
        }
        return switch (type.kind()) {
            case STRING, BINARY -> appendBytes(value);
            case DATE -> appendLong(((LocalDate) value).toEpochDay());
            case TIME -> appendTime(((LocalTime) value).atDate(LocalDate.EPOCH).atOffset(ZoneOffset.UTC));
            case TIMESTAMP -> appendTime(((LocalDateTime) value).atOffset(ZoneOffset.UTC));
            case INSTANT -> appendTime((OffsetDateTime) value);
            case LIST -> appendList((Array) value);
            default -> parse((String) value);
        };
    }

    private boolean appendBytes(Object value) {
        byte[] bytes = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
        ((StringColumnBuffer) buffer).append(bytes, 0, bytes.length);
        return true;
    }

    /** The driver gives infinity as the last of all times, which no type reaches. */
    private boolean appendTime(OffsetDateTime time) {
        long seconds = time.toEpochSecond();
        int nanos = time.getNano();
        return type.unit().holds(seconds, nanos) && appendLong(type.unit().ticks(seconds, nanos));
    }

    private boolean appendLong(long value) {
        ((LongColumnBuffer) buffer).append(value);
        return type.holds(value);
    }

    /** A decimal that is NaN is refused here, and so is an interval with months, which have no fixed length. */
    private boolean parse(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return parser.append(bytes, 0, bytes.length, buffer);
    }

    private boolean appendList(Array array) throws SQLException {
        try (ResultSet each = array.getResultSet()) {
            // Any array may have more dimensions than its column declares.
            boolean fits = each.getMetaData().getColumnType(ELEMENT) != Types.ARRAY;
            while (fits && each.next()) {
                fits = Objects.requireNonNull(elements).read(each, ELEMENT);
            }
            ((ListColumnBuffer) buffer).finishRow();
            return fits;
        }
    }
}

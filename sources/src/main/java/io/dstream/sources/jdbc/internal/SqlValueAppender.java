package io.dstream.sources.jdbc.internal;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Doubles;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills a column with the values of a database. Each method tells whether the type holds the value exactly. */
final class SqlValueAppender {
    private static final byte[] NULL = "NULL".getBytes(StandardCharsets.UTF_8);

    private final ColumnBuffer buffer;
    private final Type type;
    private final ValueParser parser;
    private final @Nullable SqlValueAppender elements;
    /** What stands between the elements of an array of PostgreSQL. */
    private final char delimiter;

    private long textBytes;
    private long mostBytes;

    SqlValueAppender(Type type, String sqlType) {
        this(ColumnBuffer.of(type), sqlType);
    }

    private SqlValueAppender(ColumnBuffer buffer, String sqlType) {
        this.buffer = buffer;
        this.type = buffer.type();
        this.parser = new ValueParser(type);
        this.elements =
                buffer instanceof ListColumnBuffer lists ? new SqlValueAppender(lists.elements(), sqlType) : null;
        this.delimiter = sqlType.equals("box") ? ';' : ',';
    }

    void clear() {
        mostBytes = Math.max(mostBytes, bytes());
        buffer.clear();
        textBytes = 0;
        if (elements != null) {
            elements.textBytes = 0;
        }
    }

    Column column() {
        return buffer.column();
    }

    /** Returns about the size of the values since they were cleared. */
    long bytes() {
        return (long) buffer.size() * Long.BYTES + textBytes + (elements == null ? 0 : elements.bytes());
    }

    /** Returns the most that it held when it was cleared. */
    long mostBytes() {
        return mostBytes;
    }

    /** Appends what a driver gave: a number, bytes, a time of {@code java.time}, or the database's text. */
    boolean append(@Nullable Object value) {
        if (value == null) {
            buffer.appendNull();
            return true;
        } else if (value instanceof Long || value instanceof Integer) {
            return appendInteger(((Number) value).longValue());
        } else if (value instanceof Double number) {
            return appendDouble(number);
        } else if (value instanceof byte[] bytes) {
            return type.equals(Type.BINARY) && appendBytes(bytes, 0, bytes.length);
        } else if (value instanceof LocalDate date) {
            return appendStored(date.toEpochDay());
        } else if (value instanceof LocalTime time) {
            return appendTime(time.atDate(LocalDate.EPOCH).atOffset(ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime time) {
            return appendTime(time.atOffset(ZoneOffset.UTC));
        } else if (value instanceof OffsetDateTime time) {
            return appendTime(time);
        }
        return appendText(value.toString());
    }

    private boolean appendInteger(long value) {
        if (type.isFloat()) {
            return Doubles.holdsExactly(value, false) && appendDouble((double) value);
        }
        return (type.isInteger() || type.equals(Type.BOOL)) ? appendStored(value) : appendNumber(Long.toString(value));
    }

    private boolean appendDouble(double value) {
        if (buffer instanceof DoubleColumnBuffer doubles) {
            doubles.append(value);
            return true;
        }
        return appendNumber(Column.of(Type.FLOAT64, value).text(0));
    }

    /** SQLite may have numbers among text or blobs, and keeps its decimals as integers and floats. */
    private boolean appendNumber(String digits) {
        return type.equals(Type.BINARY)
                ? append(digits.getBytes(StandardCharsets.UTF_8))
                : (type.isDecimal() || type.equals(Type.STRING)) && appendText(digits);
    }

    /** A driver may give infinity as the last of all times, which no type reaches. */
    private boolean appendTime(OffsetDateTime time) {
        long seconds = time.toEpochSecond();
        int nanos = time.getNano();
        return type.unit().holds(seconds, nanos) && appendStored(type.unit().ticks(seconds, nanos));
    }

    private boolean appendStored(long value) {
        ((LongColumnBuffer) buffer).append(value);
        return type.holds(value);
    }

    private boolean appendBytes(byte[] bytes, int start, int end) {
        ((StringColumnBuffer) buffer).append(bytes, start, end);
        textBytes += end - start;
        return true;
    }

    private boolean appendText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return appendText(bytes, 0, bytes.length);
    }

    /** A decimal that is NaN is refused here, and so is an interval with months, which have no fixed length. */
    boolean appendText(byte[] text, int start, int end) {
        if (elements != null) {
            // The escapes are undone in place, and a message may yet quote the text.
            return appendArray(Arrays.copyOfRange(text, start, end));
        }
        if (type.equals(Type.STRING)) {
            return appendBytes(text, start, end);
        }
        textBytes += type.isHeldAsBytes() ? (end - start) / 2 : 0;
        if (parser.append(text, start, end, buffer)) {
            return true;
        }
        byte[] iso = SqlTimes.toIso(new String(text, start, end - start, StandardCharsets.UTF_8), type)
                .getBytes(StandardCharsets.UTF_8);
        return parser.append(iso, 0, iso.length, buffer);
    }

    /** Takes an array as PostgreSQL spells it, such as <code>[0:1]={"a\"b",NULL}</code>. */
    private boolean appendArray(byte[] text) {
        int at = 0;
        while (text[at] != '{') {
            at++;
        }
        at++;
        // Any array may have more dimensions than its column declares.
        while (at > 0 && at < text.length - 1) {
            at = text[at] == '{' ? -1 : appendElement(text, at);
        }
        ((ListColumnBuffer) buffer).finishRow();
        return at > 0;
    }

    /** Returns where the next element starts, or -1 if this one does not fit. */
    private int appendElement(byte[] text, int start) {
        SqlValueAppender values = Objects.requireNonNull(elements);
        boolean isQuoted = text[start] == '"';
        int from = isQuoted ? start + 1 : start;
        int to = start;
        while (isQuoted ? text[from] != '"' : text[from] != delimiter && text[from] != '}') {
            from += text[from] == '\\' ? 1 : 0;
            text[to++] = text[from++];
        }
        boolean isNull = !isQuoted && Arrays.equals(text, start, to, NULL, 0, NULL.length);
        boolean fits = isNull ? values.append(null) : values.appendText(text, start, to);
        return fits ? from + (isQuoted ? 2 : 1) : -1;
    }
}

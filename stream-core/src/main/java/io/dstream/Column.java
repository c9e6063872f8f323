package io.dstream;

import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.record.BoxedValues;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column in one chunk: a read-only view of a buffer that its stream will use again.
 *
 * <p>There is a subclass for each layout in memory, not for each type.
 */
public abstract sealed class Column permits LongColumn, DoubleColumn, StringColumn, ListColumn, RecordColumn {
    private final Type type;

    int offset;
    int size;
    boolean @Nullable [] nulls;

    Column(Type type) {
        this.type = type;
    }

    /**
     * Returns a column of boxed values: of the classes that {@link #getObject} gives, of any exact number class, or for
     * binary of {@code ByteBuffer}. A field that the map of a record lacks is null.
     */
    public static Column of(Type type, @Nullable Object... values) {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        for (Object value : values) {
            BoxedValues.append(value, buffer);
        }
        return buffer.column();
    }

    /** Returns the type. */
    public final Type type() {
        return type;
    }

    /** Returns the number of rows. */
    public final int size() {
        return size;
    }

    /** Tells whether a row is null. NaN and the empty string are not. */
    public final boolean isNull(int row) {
        Objects.checkIndex(row, size);
        return nulls != null && nulls[offset + row];
    }

    /** Tells whether any row may be null. If not, a loop can leave out {@link #isNull}. */
    public final boolean mayHaveNulls() {
        return nulls != null;
    }

    /**
     * Returns the numbers as doubles, and throws if an integer would be rounded. A decimal reads as the nearest double,
     * and a null as NaN.
     */
    public DoubleColumn asDoubles() {
        if (type.isDecimal()) {
            return Decimals.toDoubles(this, new DoubleColumnBuffer(Type.FLOAT64));
        }
        return nullsAs(Type.FLOAT64, "doubles").asDoubles();
    }

    /**
     * Returns the values as longs, and throws if one has a fraction or is out of range. Bools are 0 or 1, dates count
     * days, and other times count the unit of their type.
     */
    public LongColumn asLongs() {
        if (type.isDecimal()) {
            return Decimals.toLongs(this);
        }
        return nullsAs(Type.INT64, "longs").asLongs();
    }

    /** A column of a file is text on the day that it has no values, and code that reads numbers must outlive that. */
    private Column nullsAs(Type number, String layout) {
        ColumnBuffer buffer = ColumnBuffer.of(number);
        while (buffer.size() < size && isNull(buffer.size())) {
            buffer.appendNull();
        }
        if (!type.equals(Type.STRING) || buffer.size() < size) {
            throw notReadableAs(layout);
        }
        return buffer.column();
    }

    /** Returns this column of strings or of binary values. */
    public StringColumn asStrings() {
        throw notReadableAs("strings");
    }

    /** Returns this column of lists. */
    public ListColumn asLists() {
        throw notReadableAs("lists");
    }

    /** Returns this column of records. */
    public RecordColumn asRecords() {
        throw notReadableAs("records");
    }

    /**
     * Returns one value, slowly: a {@code Long} ({@code BigInteger} for uint64), {@code Double}, {@code Boolean},
     * {@code String}, {@code byte[]}, {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime}, {@code Instant},
     * {@code Duration}, {@code BigDecimal}, a {@code List} of these, or for a record a {@code Map} in the order of its
     * fields.
     */
    public final @Nullable Object getObject(int row) {
        return isNull(row) ? null : BoxedValues.get(this, row);
    }

    /** Returns one value as a CSV file spells it, without quotes, or the word {@code null}. For messages and tests. */
    public final String text(int row) {
        String text = type.kind() == Type.Kind.STRING
                ? asStrings().get(row)
                : new ColumnPrinter(type).print(slice(row, row + 1)).get(0);
        return Objects.requireNonNullElse(text, "null");
    }

    /** Tells whether two rows of one type are the same key: null equals null, NaN equals NaN, 0.0 equals -0.0. */
    public final boolean sameKey(int row, Column other, int otherRow) {
        boolean isNull = isNull(row);
        return isNull == other.isNull(otherRow) && (isNull || sameValue(row, other, otherRow));
    }

    /** Returns a view of the rows from {@code from} up to {@code to}. */
    public final Column slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        Column view = newView();
        view.pointAt(this, from, to);
        return view;
    }

    /** Returns a column that owns its values, and so stays valid when the stream moves on. */
    public final Column copy() {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        buffer.append(this, 0, size);
        return buffer.column();
    }

    /** Returns the bytes of memory that the rows from {@code from} up to {@code to} take in a buffer. */
    public long byteSize(int from, int to) {
        return (long) (to - from) * (nulls == null ? Long.BYTES : Long.BYTES + 1);
    }

    abstract boolean sameValue(int row, Column other, int otherRow);

    abstract Column newView();

    void pointAt(Column other, int from, int to) {
        offset = other.offset + from;
        size = to - from;
        nulls = other.nulls;
    }

    final TypeException notReadableAs(String layout) {
        return new TypeException("A column of " + type + " cannot be read as " + layout + ". Convert it first.");
    }

    @Override
    public final String toString() {
        String[] shown = new String[Math.min(size, 10)];
        Arrays.setAll(shown, this::text);
        return type + "[" + String.join(", ", shown) + (size > shown.length ? ", ...]" : "]");
    }
}

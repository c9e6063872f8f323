package io.dstream;

import io.dstream.internal.text.RepeatedStrings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column of strings or of binary values: a range of bytes for each row, often inside the buffer that a file was read
 * into. Those of a string are UTF-8. Wide {@link Decimals} are held so too.
 */
public final class StringColumn extends Column {
    private static final byte[] NO_BYTES = {};
    private static final int[] NO_POSITIONS = {};
    private static final String[] NO_STRINGS = {};
    private static final int MOST_STRINGS = 64;
    private static final int MOST_STRING_BYTES = 1 << 10;

    byte[] bytes = NO_BYTES;
    int[] starts = NO_POSITIONS;
    int[] ends = NO_POSITIONS;
    int[] codes = NO_POSITIONS;

    @Nullable
    StringColumn dictionary;

    private int longest = -1;
    private @Nullable Strings strings;

    /** Its final field lets other threads see the array whole. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Strings(String[] values) {}

    StringColumn(Type type) {
        super(type);
    }

    /** Returns the value of a row as a string, or null. A binary value is spelt as in {@code \x00ff}. */
    public @Nullable String get(int row) {
        if (isNull(row)) {
            return null;
        }
        if (type().kind() != Type.Kind.STRING) {
            return text(row);
        }
        String[] entries = dictionary == null ? NO_STRINGS : dictionary.strings();
        return entries.length > 0 ? entries[code(row)] : RepeatedStrings.decode(bytes, start(row), end(row), row);
    }

    /** Returns the values of a dictionary, or none unless they take little memory. Threads that race find the same. */
    private String[] strings() {
        Strings known = strings;
        if (known == null) {
            String[] values = new String[size <= MOST_STRINGS && textSize(0, size) <= MOST_STRING_BYTES ? size : 0];
            for (int row = 0; row < values.length; row++) {
                values[row] = RepeatedStrings.decode(bytes, start(row), end(row), row);
            }
            known = new Strings(values);
            strings = known;
        }
        return known.values;
    }

    /** Returns the values in a new array. */
    public @Nullable String[] toArray() {
        @Nullable String[] array = new String[size];
        for (int row = 0; row < size; row++) {
            array[row] = get(row);
        }
        return array;
    }

    /** Returns the array that holds the text of all rows, for hot loops. It must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns where a row starts in {@link #bytes}. A null has some valid range. */
    public int start(int row) {
        return starts[offset + row];
    }

    /** Returns where a row ends in {@link #bytes}. */
    public int end(int row) {
        return ends[offset + row];
    }

    /**
     * Returns the values that the rows were picked from, if they came with such a list, so that work can be done once for each.
     * It never changes and has no nulls, but may have a value twice, or one that no row has.
     */
    public @Nullable StringColumn dictionary() {
        return dictionary;
    }

    /** Returns the place of a row's value in the {@link #dictionary}. A null has some valid place. */
    public int code(int row) {
        return codes[offset + row];
    }

    /** Compares two rows that are not null by code point, which is the order of their UTF-8 bytes. */
    public int compare(int row, StringColumn other, int otherRow) {
        return Arrays.compareUnsigned(
                bytes, start(row), end(row), other.bytes, other.start(otherRow), other.end(otherRow));
    }

    @Override
    public StringColumn asStrings() {
        return this;
    }

    @Override
    public long byteSize(int from, int to) {
        return super.byteSize(from, to) + textSize(from, to);
    }

    /** Returns the bytes of the longest value of a dictionary, which never changes. Threads that race find the same. */
    int longest() {
        int known = longest;
        if (known < 0) {
            known = 0;
            for (int row = 0; row < size; row++) {
                known = Math.max(known, end(row) - start(row));
            }
            longest = known;
        }
        return known;
    }

    long textSize(int from, int to) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += end(row) - start(row);
        }
        return total;
    }

    @Override
    boolean sameValue(int row, Column other, int otherRow) {
        StringColumn text = (StringColumn) other;
        return Arrays.equals(bytes, start(row), end(row), text.bytes, text.start(otherRow), text.end(otherRow));
    }

    @Override
    StringColumn newView() {
        return new StringColumn(type());
    }

    @Override
    void pointAt(Column other, int from, int to) {
        super.pointAt(other, from, to);
        StringColumn text = (StringColumn) other;
        bytes = text.bytes;
        starts = text.starts;
        ends = text.ends;
        codes = text.codes;
        dictionary = text.dictionary;
    }
}

package io.dstream;

import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind a {@link StringColumn}. It owns appended text, and only points at the text of {@link #gather} and
 * {@link #borrow}; after those, {@link #clear} must come before the next append.
 */
public final class StringColumnBuffer extends ColumnBuffer {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private byte[] owned = {};
    private byte[] bytes = owned;
    private int used;
    private int[] starts = {};
    private int[] ends = {};
    private int[] codes = {};
    private @Nullable StringColumn dictionary;

    /** Creates an empty buffer of strings. */
    public StringColumnBuffer() {
        this(Type.STRING);
    }

    /** Creates an empty buffer of strings or of binary values. */
    public StringColumnBuffer(Type type) {
        super(type);
    }

    /** Replaces the rows by as many in someone else's array. Each must then be given its range by {@link #set}. */
    public void borrow(byte[] text, int rows) {
        startOver(rows);
        bytes = text;
    }

    /**
     * Does what {@link #gather} does, and keeps the {@linkplain StringColumn#dictionary dictionary} and the codes with the rows.
     * The dictionary must have no nulls, and must never change.
     */
    public void lookUp(StringColumn entries, int[] rowCodes, int count) {
        gather(entries, rowCodes, count);
        System.arraycopy(rowCodes, 0, codesOf(entries), 0, count);
    }

    private int[] codesOf(StringColumn entries) {
        dictionary = entries;
        if (codes.length < size) {
            codes = new int[starts.length];
        }
        return codes;
    }

    /** Sets the range of a borrowed row. */
    public void set(int row, int start, int end) {
        starts[row] = start;
        ends[row] = end;
    }

    /** Replaces the rows by as many empty strings, so that {@link #put} can fill them in any order. */
    public void resize(int rows) {
        startOver(rows);
        Arrays.fill(starts, 0, rows, 0);
        Arrays.fill(ends, 0, rows, 0);
    }

    /** Makes an existing row a copy of a range of UTF-8. */
    public void put(int row, byte[] text, int start, int end) {
        reserve((long) end - start + Words.COPY_ROOM);
        Words.copy(text, start, owned, used, end - start);
        set(row, used, used + end - start);
        used += end - start;
    }

    /** Appends a string. */
    public void append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        append(encoded, 0, encoded.length);
    }

    /** Appends a copy of a range of UTF-8. */
    public void append(byte[] text, int start, int end) {
        put(extend(1), text, start, end);
    }

    /** Makes room for the text of one more row, and returns the array to write it into from {@link #position}. */
    public byte[] reserve(long length) {
        if (owned.length - used < length) {
            growText(used + length);
        }
        return owned;
    }

    private void growText(long needed) {
        int length = (int) Math.min(Math.max(needed, owned.length * 3L / 2), MAX_BYTES);
        beforeGrowth(needed, length - owned.length);
        if (needed > MAX_BYTES) {
            throw new ResourceException("One chunk of a text column would exceed 2 GiB. Use smaller chunks.");
        }
        owned = Arrays.copyOf(owned, length);
        bytes = owned;
    }

    /** Returns where the text of the next row starts. */
    public int position() {
        return used;
    }

    /** Appends the row that was written from {@link #position} up to {@code end}. */
    public void finishRow(int end) {
        finishRow(extend(1), end);
    }

    /** Makes an existing row what was written from {@link #position} up to {@code end}. */
    public void finishRow(int row, int end) {
        set(row, used, end);
        used = end;
    }

    @Override
    public void appendNull() {
        finishRow(used);
        setNull(size - 1);
    }

    @Override
    public void clear() {
        super.clear();
        bytes = owned;
        used = 0;
        dictionary = null;
    }

    @Override
    public StringColumn column() {
        StringColumn view = describe(new StringColumn(type()));
        view.bytes = bytes;
        view.starts = starts;
        view.ends = ends;
        view.codes = codes;
        view.dictionary = dictionary;
        return view;
    }

    @Override
    void copyValues(Column column, int from, int to, int first) {
        StringColumn source = (StringColumn) column;
        long total = 0;
        for (int row = from; row < to; row++) {
            total += copiedLength(source, row);
        }
        reserve(total + Words.COPY_ROOM);
        int end = used;
        for (int row = from; row < to; row++) {
            int length = copiedLength(source, row);
            Words.copy(source.bytes, source.start(row), owned, end, length);
            set(first + row - from, end, end + length);
            end += length;
        }
        used = end;
    }

    /** A null may point at the text of another row. */
    private static int copiedLength(StringColumn source, int row) {
        return source.isNull(row) ? 0 : source.end(row) - source.start(row);
    }

    @Override
    void gatherValues(Column column, int[] rows) {
        StringColumn source = (StringColumn) column;
        bytes = source.bytes;
        for (int row = 0; row < size; row++) {
            set(row, source.start(rows[row]), source.end(rows[row]));
        }
        if (source.dictionary != null) {
            gatherCodes(source, rows, codesOf(source.dictionary));
        }
    }

    private void gatherCodes(StringColumn source, int[] rows, int[] into) {
        for (int row = 0; row < size; row++) {
            into[row] = source.code(rows[row]);
        }
    }

    @Override
    void growValues(int newCapacity) {
        starts = Arrays.copyOf(starts, newCapacity);
        ends = Arrays.copyOf(ends, newCapacity);
    }
}

package io.dstream.internal.hash;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Words;
import java.util.BitSet;

/**
 * Turns keys back into columns, one after another, so that they need not be kept twice. Those of records are {@link #read} where they
 * lie, and those of a table are {@linkplain #load loaded} first. For one thread.
 */
public final class KeyDecoder {
    private final LongColumnBuffer longs = new LongColumnBuffer(Type.INT64);
    private final DoubleColumnBuffer floats = new DoubleColumnBuffer(Type.FLOAT64);
    private final StringColumnBuffer texts = new StringColumnBuffer();
    private byte[] loaded = {};
    private int[] positions = {};
    private int first;
    private int size;

    /** Tells whether the words of a type give its values back. Those of a float have lost the sign of zero. */
    public static boolean decodes(Type type) {
        return !type.isFloat() && !type.isNested();
    }

    /** Moves to the first column of the keys from one number up to another. */
    public void load(KeyHashTable table, int from, int to) {
        first = from;
        size = to - from;
        long total = table.bytes(from, to);
        if (loaded.length < total) {
            loaded = new byte[Math.toIntExact(total + total / 4)];
        }
        if (positions.length < size) {
            positions = new int[size + size / 4];
        }
        table.stored.copy(from, to, loaded, positions);
    }

    /** Appends the next column, which is of a type that it {@link #decodes}, to a buffer. */
    public void appendColumn(ColumnBuffer out) {
        ColumnBuffer values = out instanceof LongColumnBuffer ? longs : texts;
        read(values, false, size, loaded, positions);
        out.append(values.column(), 0, size);
    }

    /** Appends the next column, which is of floats, given the numbers of the keys whose zero in it is negative. */
    public void appendFloats(DoubleColumnBuffer out, BitSet negativeZeros) {
        double[] values = floats.resize(size);
        for (int row = 0; row < size; row++) {
            long word = Words.read(loaded, positions[row]);
            values[row] = negativeZeros.get(first + row) ? -0.0 : Doubles.ofOrderKey(word);
            if (word == KeyWords.NULL) {
                floats.setNull(row);
            }
        }
        skipWords(size, positions);
        out.append(floats.column(), 0, size);
    }

    /**
     * Replaces the rows of a buffer by the values whose words are at the cursors, and moves those on. Text overwrites its words, and
     * stays in the page. Floats are only passed over, and the type must not be nested.
     */
    public static void read(ColumnBuffer buffer, boolean descending, int rows, byte[] page, int[] cursors) {
        long flip = descending ? -1 : 0;
        if (buffer instanceof LongColumnBuffer integers) {
            readLongs(integers, flip, rows, page, cursors);
        } else if (buffer instanceof StringColumnBuffer text) {
            readTexts(text, flip, rows, page, cursors);
        } else {
            skipWords(rows, cursors);
        }
    }

    private static void skipWords(int rows, int[] cursors) {
        for (int row = 0; row < rows; row++) {
            cursors[row] += Long.BYTES;
        }
    }

    private static void readLongs(LongColumnBuffer buffer, long flip, int rows, byte[] page, int[] cursors) {
        long[] values = buffer.resize(rows);
        for (int row = 0; row < rows; row++) {
            long word = Words.read(page, cursors[row]);
            cursors[row] += Long.BYTES;
            if (word == KeyWords.NULL) {
                buffer.setNull(row);
            } else if (KeyWords.isHuge(word, -KeyWords.HUGE)) {
                values[row] = Words.read(page, cursors[row]) ^ flip ^ Long.MIN_VALUE;
                cursors[row] += Long.BYTES;
            } else {
                values[row] = word ^ flip;
            }
        }
    }

    private static void readTexts(StringColumnBuffer buffer, long flip, int rows, byte[] page, int[] cursors) {
        buffer.borrow(page, rows);
        for (int row = 0; row < rows; row++) {
            int start = cursors[row];
            int at = start;
            int end = start;
            int mark = KeyWords.TEXT_GOES_ON;
            while (mark == KeyWords.TEXT_GOES_ON) {
                long word = Words.read(page, at);
                at += Long.BYTES;
                if (word == KeyWords.NULL) {
                    buffer.setNull(row);
                    break;
                }
                word ^= flip ^ Long.MIN_VALUE;
                mark = (int) word & 0xFF;
                Words.write(page, end, Long.reverseBytes(word));
                end += Math.min(mark - 1, KeyWords.TEXT_BYTES);
            }
            buffer.set(row, start, end);
            cursors[row] = at;
        }
    }
}

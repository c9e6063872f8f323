package io.dstream.internal.row;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;

/**
 * Spells the values in a record, a column at a time. Each is a byte that counts the bytes after it, or says null. Integers
 * leave out their leading zeros.
 *
 * <p>Writing a value may spoil the eight bytes after it, so columns go in order, and the header of each record last.
 */
public final class RowFormat {
    static final byte NULL = -1;

    /** The count of a text whose length is in the next four bytes. */
    private static final byte LONG_TEXT = Byte.MAX_VALUE;

    private static final int WORDS_COPIED_SINGLY = 4;

    private RowFormat() {}

    /** Returns a column, or for the position after the last one the segment numbers. */
    public static Column column(Chunk chunk, int position) {
        return position == chunk.schema().size() ? chunk.segments() : chunk.column(position);
    }

    /** Returns a chunk of one column, for a key that is no part of a table. */
    public static Chunk chunkOf(Column only) {
        return Chunk.of(Schema.of(new Field("value", only.type())), only);
    }

    /** Adds to the size of each row the bytes that its value takes. */
    public static void measure(Column column, long[] sizes) {
        if (column instanceof LongColumn longs) {
            measureLongs(longs, sizes);
        } else if (column instanceof StringColumn text) {
            measureTexts(text, sizes);
        } else if (column instanceof DoubleColumn doubles) {
            measureDoubles(doubles, sizes);
        } else {
            for (int row = 0; row < column.size(); row++) {
                sizes[row] += NestedValues.size(column, row);
            }
        }
    }

    private static void measureLongs(LongColumn column, long[] sizes) {
        for (int row = 0; row < column.size(); row++) {
            sizes[row] += column.isNull(row) ? 1 : longSize(column.raw(row));
        }
    }

    private static void measureTexts(StringColumn column, long[] sizes) {
        for (int row = 0; row < column.size(); row++) {
            sizes[row] += column.isNull(row) ? 1 : textSize(column.end(row) - column.start(row));
        }
    }

    private static void measureDoubles(DoubleColumn column, long[] sizes) {
        for (int row = 0; row < column.size(); row++) {
            sizes[row] += column.isNull(row) ? 1 : 1 + Double.BYTES;
        }
    }

    /** Writes the values of the first rows, each at its cursor, and moves those on. */
    public static void write(Column column, int rows, byte[] page, int[] cursors) {
        if (column instanceof LongColumn longs) {
            writeLongs(longs, rows, page, cursors);
        } else if (column instanceof DoubleColumn doubles) {
            writeDoubles(doubles, rows, page, cursors);
        } else if (column instanceof StringColumn text) {
            writeTexts(text, rows, page, cursors);
        } else {
            for (int row = 0; row < rows; row++) {
                cursors[row] = NestedValues.write(column, row, page, cursors[row]);
            }
        }
    }

    /** Replaces the rows of a buffer by the values at the cursors, and moves those on. Text stays in the page. */
    public static void read(ColumnBuffer buffer, int rows, byte[] page, int[] cursors) {
        if (buffer instanceof LongColumnBuffer longs) {
            readLongs(longs, rows, page, cursors);
        } else if (buffer instanceof DoubleColumnBuffer doubles) {
            readDoubles(doubles, rows, page, cursors);
        } else if (buffer instanceof StringColumnBuffer text) {
            readTexts(text, rows, page, cursors);
        } else {
            buffer.clear();
            for (int row = 0; row < rows; row++) {
                cursors[row] = NestedValues.read(buffer, page, cursors[row]);
            }
        }
    }

    private static long zigzag(long value) {
        return value << 1 ^ value >> 63;
    }

    private static int significantBytes(long bits) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(bits | 1)) >>> 3;
    }

    static int longSize(long value) {
        return 1 + significantBytes(zigzag(value));
    }

    static int writeLong(long value, byte[] page, int at) {
        return writeBits(zigzag(value), longSize(value) - 1, page, at);
    }

    static long readLong(byte[] page, int at) {
        long bits = Words.read(page, at + 1) & (-1L >>> (Long.SIZE - Byte.SIZE * page[at]));
        return bits >>> 1 ^ -(bits & 1);
    }

    static int writeDouble(double value, byte[] page, int at) {
        return writeBits(Double.doubleToRawLongBits(value), Double.BYTES, page, at);
    }

    static int textLength(byte[] page, int at) {
        return page[at] == LONG_TEXT ? (int) Words.read(page, at + 1) : page[at];
    }

    static int textSize(int length) {
        return length + (length < LONG_TEXT ? 1 : 1 + Integer.BYTES);
    }

    static int writeNull(byte[] page, int at) {
        page[at] = NULL;
        return at + 1;
    }

    private static int writeBits(long bits, int count, byte[] page, int at) {
        page[at] = (byte) count;
        Words.write(page, at + 1, bits);
        return at + 1 + count;
    }

    private static void writeLongs(LongColumn column, int rows, byte[] page, int[] cursors) {
        for (int row = 0; row < rows; row++) {
            cursors[row] =
                    column.isNull(row) ? writeNull(page, cursors[row]) : writeLong(column.raw(row), page, cursors[row]);
        }
    }

    private static void readLongs(LongColumnBuffer buffer, int rows, byte[] page, int[] cursors) {
        long[] values = buffer.resize(rows);
        for (int row = 0; row < rows; row++) {
            int at = cursors[row];
            int count = page[at];
            if (count == NULL) {
                buffer.setNull(row);
                cursors[row] = at + 1;
            } else {
                values[row] = readLong(page, at);
                cursors[row] = at + 1 + count;
            }
        }
    }

    private static void writeDoubles(DoubleColumn column, int rows, byte[] page, int[] cursors) {
        for (int row = 0; row < rows; row++) {
            cursors[row] = column.isNull(row)
                    ? writeNull(page, cursors[row])
                    : writeDouble(column.raw(row), page, cursors[row]);
        }
    }

    private static void readDoubles(DoubleColumnBuffer buffer, int rows, byte[] page, int[] cursors) {
        double[] values = buffer.resize(rows);
        for (int row = 0; row < rows; row++) {
            int at = cursors[row];
            if (page[at] == NULL) {
                buffer.setNull(row);
                cursors[row] = at + 1;
            } else {
                values[row] = Double.longBitsToDouble(Words.read(page, at + 1));
                cursors[row] = at + 1 + Double.BYTES;
            }
        }
    }

    private static void writeTexts(StringColumn column, int rows, byte[] page, int[] cursors) {
        byte[] bytes = column.bytes();
        for (int row = 0; row < rows; row++) {
            cursors[row] = column.isNull(row)
                    ? writeNull(page, cursors[row])
                    : writeText(bytes, column.start(row), column.end(row) - column.start(row), page, cursors[row]);
        }
    }

    static int writeText(byte[] bytes, int start, int length, byte[] page, int at) {
        if (length > WORDS_COPIED_SINGLY * Long.BYTES) {
            writeBits(length, Math.min(length, LONG_TEXT), page, at);
            System.arraycopy(bytes, start, page, at + textSize(length) - length, length);
            return at + textSize(length);
        }
        writeBits(Words.readPadded(bytes, start), length, page, at);
        for (int done = Long.BYTES; done < length; done += Long.BYTES) {
            Words.write(page, at + 1 + done, Words.readPadded(bytes, start + done));
        }
        return at + 1 + length;
    }

    private static void readTexts(StringColumnBuffer buffer, int rows, byte[] page, int[] cursors) {
        buffer.borrow(page, rows);
        for (int row = 0; row < rows; row++) {
            int length = textLength(page, cursors[row]);
            if (length == NULL) {
                buffer.setNull(row);
                length = 0;
            }
            cursors[row] += textSize(length);
            buffer.set(row, cursors[row] - length, cursors[row]);
        }
    }
}

package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.nio.ByteBuffer;

/** Copies ranges of one Arrow array into a buffer. It trusts no length or offset. */
public abstract class ArrayDecoder {
    public final Type type;

    ArrayDecoder(Type type) {
        this.type = type;
    }

    /** Tells whether a value could need a further {@link TypeWidening}. */
    public boolean mayMisfit() {
        return false;
    }

    /** Returns about how many bytes some rows take when they are decoded. */
    public final long bytes(ArrayData array, int from, int to) {
        requireRange(array, from, to);
        return from == to ? 0 : (long) (to - from) * Long.BYTES + valueBytes(array, from, to);
    }

    /** Returns what one or more rows take beyond a word each. */
    long valueBytes(ArrayData array, int from, int to) {
        return 0;
    }

    /** Returns the bytes of the largest row. */
    final long largestValue(ArrayData array) {
        if (!type.isHeldAsBytes() && !type.isNested()) {
            return Long.BYTES;
        }
        long largest = 0;
        for (int row = 0; row < array.length; row++) {
            largest = Math.max(largest, bytes(array, row, row + 1));
        }
        return largest;
    }

    /** Replaces the rows of a buffer. */
    public void decode(ArrayData array, int from, int to, ColumnBuffer out) {
        requireRange(array, from, to);
        if (from == to) {
            out.clear();
            return;
        }
        decodeValues(array, from, to, out);
        ByteBuffer validity = array.validity(from, to);
        if (validity != null) {
            markNulls(validity, from, to, out);
        }
    }

    private static void requireRange(ArrayData array, int from, int to) {
        require(from >= 0 && from <= to && to <= array.length, "an offset is out of range");
    }

    private static void markNulls(ByteBuffer validity, int from, int to, ColumnBuffer out) {
        for (int index = 0; index < validity.limit(); index++) {
            for (int nulls = ~validity.get(index) & 0xFF; nulls != 0; nulls &= nulls - 1) {
                int row = (from & -Byte.SIZE) + index * Byte.SIZE + Integer.numberOfTrailingZeros(nulls);
                if (row >= from && row < to) {
                    out.setNull(row - from);
                }
            }
        }
    }

    /** Replaces the rows by one or more, whose nulls are yet to be marked. */
    abstract void decodeValues(ArrayData array, int from, int to, ColumnBuffer out);

    /** Returns the offset of a row, or of the end. */
    static long offset(ArrayData array, int row, int width) {
        ByteBuffer data = array.primary().view(row, row + 1L, width);
        return width == Long.BYTES ? data.getLong() : data.getInt();
    }

    /** Returns the offsets of a range of rows and of its end, which do not fall, in an array that may be the given one. */
    static long[] offsets(ArrayData array, int from, int to, int width, long[] spare) {
        ByteBuffer data = array.primary().view(from, to + 1L, width);
        long[] offsets = spare.length > to - from ? spare : new long[to - from + 1];
        LongArrayDecoder.readSigned(data, width, offsets, to - from + 1);
        for (int row = 0; row < to - from; row++) {
            require(offsets[row] >= 0 && offsets[row] <= offsets[row + 1], "the offsets are out of order");
        }
        return offsets;
    }

    public static void require(boolean isSound, String problem) {
        if (!isSound) {
            throw new IllegalArgumentException(problem);
        }
    }
}

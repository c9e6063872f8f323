package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** Integers, bools, and other values that are stored as integers. */
class LongArrayDecoder extends ArrayDecoder {
    private static final int STRIP = 1 << 10;

    private final int width;

    /** Creates a decoder of values of so many bytes, or of bits if that is 0. */
    LongArrayDecoder(Type type, int width) {
        super(type);
        this.width = width;
    }

    @Override
    final void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        int rows = to - from;
        if (width == 0) {
            ByteBuffer bits = array.primary().view(from / Byte.SIZE, (to - 1) / Byte.SIZE + 1, 1);
            readBits(bits, from % Byte.SIZE, ((LongColumnBuffer) out).resize(rows), rows);
            return;
        }
        ByteBuffer data = array.primary().view(from, to, width);
        long[] values = ((LongColumnBuffer) out).resize(rows);
        readSigned(data, width, values, rows);
        adjust(values, array, from, rows);
    }

    /** Turns what was read as signed integers into stored values. */
    void adjust(long[] values, ArrayData array, int from, int rows) {
        if (type.lowest() == 0) {
            long mask = type.highest();
            for (int row = 0; row < rows; row++) {
                values[row] &= mask;
            }
        }
    }

    private static void readBits(ByteBuffer bits, int first, long[] values, int rows) {
        for (int row = 0; row < rows; row++) {
            values[row] = bits.get((first + row) >> 3) >> ((first + row) & 7) & 1;
        }
    }

    /** A buffer is slow to give values one by one, so they pass through a short array. */
    private static void widen(IntBuffer data, long[] values, int count) {
        int[] narrow = new int[Math.min(count, STRIP)];
        for (int done = 0; done < count; done += narrow.length) {
            int some = Math.min(count - done, narrow.length);
            data.get(narrow, 0, some);
            widen(narrow, values, done, some);
        }
    }

    private static void widen(int[] narrow, long[] values, int first, int count) {
        for (int index = 0; index < count; index++) {
            values[first + index] = narrow[index];
        }
    }

    static void readSigned(ByteBuffer data, int width, long[] values, int count) {
        if (width == Long.BYTES) {
            data.asLongBuffer().get(values, 0, count);
        } else if (width == Integer.BYTES) {
            widen(data.asIntBuffer(), values, count);
        } else {
            for (int index = 0; index < count; index++) {
                values[index] = width == 1 ? data.get(index) : data.getShort(index * Short.BYTES);
            }
        }
    }
}

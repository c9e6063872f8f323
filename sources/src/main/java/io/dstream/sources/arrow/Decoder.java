package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;

/** Copies ranges of one Arrow vector into a buffer, straight from its memory. It trusts no length or offset. */
abstract class Decoder {
    final Type type;

    Decoder(Type type) {
        this.type = type;
    }

    /** Tells whether a value could need more {@link Leeway}. */
    boolean mayMisfit() {
        return false;
    }

    /** Replaces the rows of a buffer. */
    void decode(FieldVector vector, int from, int to, ColumnBuffer out) {
        require(from >= 0 && from <= to && to <= vector.getValueCount(), "an offset is out of range");
        if (from == to) {
            out.clear();
            return;
        }
        decodeValues(vector, from, to, out);
        if (!(vector instanceof NullVector)) {
            markNulls(vector.getValidityBuffer(), from, to, out);
        }
    }

    private static void markNulls(ArrowBuf validity, int from, int to, ColumnBuffer out) {
        for (int first = from & -Byte.SIZE; first < to; first += Byte.SIZE) {
            for (int nulls = ~validity.getByte(first / Byte.SIZE) & 0xFF; nulls != 0; nulls &= nulls - 1) {
                int row = first + Integer.numberOfTrailingZeros(nulls);
                if (row >= from && row < to) {
                    out.setNull(row - from);
                }
            }
        }
    }

    /** Replaces the rows by one or more, whose nulls are yet to be marked. */
    abstract void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out);

    /** Returns a view of the items of some width in a range. */
    static ByteBuffer view(ArrowBuf buffer, long from, long to, int width) {
        require(from >= 0 && from <= to && to * width <= buffer.capacity(), "a buffer is too short");
        return buffer.nioBuffer(from * width, Math.toIntExact((to - from) * width))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the offsets of a range of rows and of its end, which do not fall, in an array that may be the given one. */
    static long[] offsets(FieldVector vector, int from, int to, int width, long[] spare) {
        ByteBuffer data = view(vector.getOffsetBuffer(), from, to + 1L, width);
        long[] offsets = spare.length > to - from ? spare : new long[to - from + 1];
        LongsDecoder.readSigned(data, width, offsets, to - from + 1);
        for (int row = 0; row < to - from; row++) {
            require(offsets[row] >= 0 && offsets[row] <= offsets[row + 1], "the offsets are out of order");
        }
        return offsets;
    }

    static void require(boolean isSound, String problem) {
        if (!isSound) {
            throw new IllegalArgumentException(problem);
        }
    }
}

package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Longs as multiples of a step above a base, in as few bits each as the largest needs. All arithmetic wraps, so any
 * longs survive.
 *
 * <p>The loops work on an array of words, not on bytes through a {@code VarHandle}: a short run spends much of its time
 * in the first compiler's code, where plain array reads are already fast.
 */
final class PackedLongs {
    private long[] words = {};

    /** Returns the bits that the distance between two longs needs. */
    static int width(long min, long max) {
        return Long.SIZE - Long.numberOfLeadingZeros(max - min);
    }

    /** Writes values, given the least and the greatest. */
    static void write(long[] values, int count, long min, long max, Output out) {
        long step = max - min > 0 ? commonStep(values, count, min) : 1;
        int width = width(0, step == 1 ? max - min : (max - min) / step);
        if (width > Integer.SIZE) {
            // Rounding costs wide values little, and zstd finds repeats only in whole bytes.
            width = (width + Byte.SIZE - 1) & -Byte.SIZE;
        }
        out.writeVarLong(min, false);
        out.writeVarLong(step, true);
        out.writeByte(width);
        long word = 0;
        int used = 0;
        for (int index = 0; index < count; index++) {
            long multiple = step == 1 ? values[index] - min : (values[index] - min) / step;
            word |= multiple << used;
            used += width;
            if (used >= Long.SIZE) {
                out.writeLong(word);
                used -= Long.SIZE;
                word = used == 0 ? 0 : multiple >>> (width - used);
            }
        }
        if (used > 0) {
            out.writeLong(word);
        }
    }

    private static long commonStep(long[] values, int count, long min) {
        long step = 0;
        for (int index = 0; index < count && step != 1; index++) {
            long other = values[index] - min;
            while (step != 0 && other % step != 0) {
                long rest = other % step;
                other = step;
                step = rest;
            }
            step = step == 0 ? other : step;
        }
        return step;
    }

    void read(Input in, long[] values, int count) {
        long base = in.readVarLong(false);
        long step = in.readVarLong(true);
        int width = in.readByteUnsigned();
        CorruptDataException.unless(width <= Long.SIZE, "a bit width is out of range");
        if (width == 0) {
            Arrays.fill(values, 0, count, base);
            return;
        }
        int wordCount = (int) (((long) count * width + Long.SIZE - 1) / Long.SIZE);
        int start = CorruptDataException.claim(in, (long) wordCount * Long.BYTES);
        if (words.length <= wordCount) {
            words = new long[wordCount + 1];
        }
        ByteBuffer.wrap(in.getBuffer(), start, wordCount * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(words, 0, wordCount);
        int done = width <= Short.SIZE
                ? unpackFours(width, base, step, values, count)
                : width <= Integer.SIZE ? unpackPairs(width, base, step, values, count) : 0;
        unpackEach(width, base, step, values, done, count);
    }

    /** Returns the 64 bits from a position. Shifts count modulo 64, so the next word moves in two steps, and can vanish. */
    private static long bitsAt(long[] words, long bit) {
        int word = (int) (bit >>> 6);
        return (words[word] >>> bit) | (words[word + 1] << 1 << ~bit);
    }

    /** Returns how many values it has unpacked. */
    private int unpackFours(int width, long base, long step, long[] values, int count) {
        long mask = -1L >>> -width;
        int index = 0;
        for (; index < count - 3; index += 4) {
            long bits = bitsAt(words, (long) index * width);
            values[index] = base + (bits & mask) * step;
            values[index + 1] = base + ((bits >>>= width) & mask) * step;
            values[index + 2] = base + ((bits >>>= width) & mask) * step;
            values[index + 3] = base + ((bits >>> width) & mask) * step;
        }
        return index;
    }

    private int unpackPairs(int width, long base, long step, long[] values, int count) {
        long mask = -1L >>> -width;
        int index = 0;
        for (; index < count - 1; index += 2) {
            long bits = bitsAt(words, (long) index * width);
            values[index] = base + (bits & mask) * step;
            values[index + 1] = base + ((bits >>> width) & mask) * step;
        }
        return index;
    }

    private void unpackEach(int width, long base, long step, long[] values, int from, int count) {
        long mask = -1L >>> -width;
        for (int index = from; index < count; index++) {
            values[index] = base + (bitsAt(words, (long) index * width) & mask) * step;
        }
    }
}

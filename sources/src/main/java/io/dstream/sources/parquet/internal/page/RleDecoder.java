package io.dstream.sources.parquet.internal.page;

import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes small numbers that come in runs, each of one repeated value or of packed bits: levels and dictionary indexes. */
public final class RleDecoder {
    /** A word that is read from the byte of any bit has at least so many from there on. */
    static final int BITS_OF_ONE_READ = Long.SIZE - Byte.SIZE;

    private int highest;
    private int width;
    private @Nullable PageBytes in;
    private long left;
    private boolean isPacked;
    private int repeated;

    /** Creates a decoder of levels up to a highest. */
    RleDecoder(int highest) {
        this.highest = highest;
    }

    void startLevels(PageBytes bytes) {
        start(bytes, ParquetFormat.bitWidth(highest), highest);
    }

    void start(PageBytes bytes, int bitWidth, int highestNumber) {
        ParquetDecodingException.damageUnless(bitWidth <= Integer.SIZE, "a bit width is out of range");
        in = bytes;
        width = bitWidth;
        highest = highestNumber;
        left = 0;
    }

    /** Fills the start of an array. Returns true only if all the numbers are the highest. */
    public boolean read(int[] out, int count) {
        PageBytes bytes = Objects.requireNonNull(in);
        boolean allHighest = true;
        boolean mayExceed = false;
        for (int done = 0; done < count; ) {
            while (left == 0) {
                startRun(bytes);
            }
            int end = done + (int) Math.min(left, count - done);
            if (isPacked) {
                long firstBit = bytes.takeBits((long) (end - done) * width);
                unpack(bytes.bytes, firstBit, out, done, end);
                mayExceed = true;
            } else {
                Arrays.fill(out, done, end, repeated);
            }
            allHighest &= !isPacked && repeated == highest;
            left -= end - done;
            done = end;
        }
        requireInRange(!mayExceed || (1L << width) - 1 <= highest || areInRange(out, count));
        return allHighest;
    }

    /** Fills the start of an array with the numbers at some rising places, of which the next number has the first. */
    void pick(int[] places, int count, int[] out) {
        PageBytes bytes = Objects.requireNonNull(in);
        for (int done = 0, place = places[0]; done < count; ) {
            while (left == 0) {
                startRun(bytes);
            }
            int some = (int) Math.min(left, places[count - 1] + 1 - place);
            long firstBit = isPacked ? bytes.takeBits((long) some * width) : 0;
            for (; done < count && places[done] - place < some; done++) {
                long bit = firstBit + (long) (places[done] - place) * width;
                out[done] = isPacked
                        ? (int) ((Words.read(bytes.bytes, (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1))
                        : repeated;
            }
            left -= some;
            place += some;
        }
        requireInRange(areInRange(out, count));
    }

    /** Passes over the rest of a run or else the next, but at most so many numbers, and returns how many. */
    int skipRun(int most) {
        PageBytes bytes = Objects.requireNonNull(in);
        if (left == 0) {
            startRun(bytes);
        }
        int count = (int) Math.min(left, most);
        if (isPacked) {
            bytes.takeBits((long) count * width);
        }
        left -= count;
        return count;
    }

    /** Reads levels of one bit into words, the first lowest. Returns null if one run sets them all. */
    long @Nullable [] readBits(int count) {
        PageBytes bytes = Objects.requireNonNull(in);
        startRun(bytes);
        if (!isPacked && repeated == 1 && left >= count) {
            return null;
        }
        long[] words = new long[count / Long.SIZE + 2];
        for (int done = 0; done < count; ) {
            while (left == 0) {
                startRun(bytes);
            }
            int some = (int) Math.min(Math.min(left, count - done), BITS_OF_ONE_READ);
            long bits = -repeated;
            if (isPacked) {
                long first = bytes.takeBits(some);
                bits = Words.read(bytes.bytes, (int) (first >>> 3)) >>> (first & 7);
            }
            bits &= (1L << some) - 1;
            words[done >>> 6] |= bits << done;
            words[(done >>> 6) + 1] |= bits >>> 1 >>> ~done;
            left -= some;
            done += some;
        }
        return words;
    }

    private void startRun(PageBytes bytes) {
        long header = bytes.readVarLong();
        ParquetDecodingException.damageUnless(header >>> Integer.SIZE == 0, "a run is too long");
        isPacked = (header & 1) == 1;
        left = isPacked ? (header >> 1) * Byte.SIZE : header >> 1;
        if (!isPacked) {
            repeated = 0;
            for (int shift = 0; shift < width; shift += Byte.SIZE) {
                repeated |= bytes.readByte() << shift;
            }
            requireInRange(left == 0 || (repeated >= 0 && repeated <= highest));
        }
    }

    private void unpack(byte[] bytes, long firstBit, int[] out, int from, int to) {
        int start = (int) (firstBit >>> 3);
        int bit = (int) (firstBit & 7);
        int fours = 4 * width <= BITS_OF_ONE_READ ? (to - from) & -4 : 0;
        unpackFours(bytes, start, bit, width, out, from, from + fours);
        if (from + fours < to) {
            unpackEach(bytes, start, bit + fours * width, width, out, from + fours, to);
        }
    }

    private static void unpackFours(byte[] bytes, int start, int firstBit, int width, int[] out, int from, int to) {
        int mask = (1 << width) - 1;
        int bit = firstBit;
        for (int index = from; index < to; index += 4) {
            long word = Words.read(bytes, start + (bit >>> 3)) >>> (bit & 7);
            out[index] = (int) word & mask;
            word >>>= width;
            out[index + 1] = (int) word & mask;
            word >>>= width;
            out[index + 2] = (int) word & mask;
            out[index + 3] = (int) (word >>> width) & mask;
            bit += 4 * width;
        }
    }

    private static void unpackEach(byte[] bytes, int start, int firstBit, int width, int[] out, int from, int to) {
        int mask = (int) ((1L << width) - 1);
        int bit = firstBit;
        for (int index = from; index < to; index++) {
            out[index] = (int) (Words.read(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask;
            bit += width;
        }
    }

    private boolean areInRange(int[] numbers, int count) {
        int most = highest;
        int signs = 0;
        for (int index = 0; index < count; index++) {
            signs |= numbers[index] | (most - numbers[index]);
        }
        return signs >= 0;
    }

    private static void requireInRange(boolean isInRange) {
        ParquetDecodingException.damageUnless(isInRange, "a level or a dictionary index is out of range");
    }
}

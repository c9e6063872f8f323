package io.dstream.sources.parquet.internal.page;

import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes small numbers that come in runs, each of one repeated value or of packed bits: levels and dictionary indexes. */
public final class RleDecoder {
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
        for (int done = 0; done < count; ) {
            while (left == 0) {
                startRun(bytes);
            }
            int end = done + (int) Math.min(left, count - done);
            if (isPacked) {
                long firstBit = bytes.takeBits((long) (end - done) * width);
                requireInRange(unpack(bytes.bytes, firstBit, out, done, end) >= 0);
            } else {
                Arrays.fill(out, done, end, repeated);
            }
            allHighest &= !isPacked && repeated == highest;
            left -= end - done;
            done = end;
        }
        return allHighest;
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

    /** Returns a negative number if one was out of range. */
    private int unpack(byte[] bytes, long firstBit, int[] out, int from, int to) {
        int start = (int) (firstBit >>> 3);
        int bit = (int) (firstBit & 7);
        int mask = (int) ((1L << width) - 1);
        int signs = 0;
        for (int index = from; index < to; index++) {
            int number = (int) (Words.read(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask;
            out[index] = number;
            signs |= number | (highest - number);
            bit += width;
        }
        return signs;
    }

    private static void requireInRange(boolean isInRange) {
        ParquetDecodingException.damageUnless(isInRange, "a level or a dictionary index is out of range");
    }
}

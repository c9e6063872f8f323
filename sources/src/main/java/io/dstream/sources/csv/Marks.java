package io.dstream.sources.csv;

import io.dstream.text.Words;
import java.util.Arrays;

/**
 * Lists the positions of all separators, quotes and line ends in a block. The first of the reader's two hot loops.
 *
 * <p>Its shape avoids any branch on the data. A plain loop over bytes, which the JIT compiler turns into vector
 * instructions, flags the marks; that works only in place, hence the copy into a strip that stays in the fastest cache.
 * One multiplication then packs eight flags into bits, and positions are written eight at a time, needed or not.
 */
final class Marks {
    private static final int STRIP = 8192;
    private static final int LOOKAHEAD = 80;
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    private final byte[] strip = new byte[STRIP];
    private int[] positions = {};
    private int count;
    private boolean ascii;

    /** Returns the positions in order, followed by the length of the block. */
    int[] find(byte[] bytes, int length, Dialect dialect) {
        byte quote = dialect.quote == CsvOptions.NONE ? dialect.separator : (byte) dialect.quote;
        count = 0;
        long allBytes = 0;
        for (int start = 0; start < length; start += STRIP) {
            int size = Math.min(STRIP, length - start);
            int padded = (size + Long.SIZE - 1) & -Long.SIZE;
            if (positions.length < count + size + LOOKAHEAD) {
                positions = Arrays.copyOf(positions, count + (count >> 1) + size + LOOKAHEAD);
            }
            System.arraycopy(bytes, start, strip, 0, size);
            allBytes |= union(strip, size, padded);
            flag(strip, padded, dialect.separator, quote);
            Arrays.fill(strip, size, padded, (byte) 0);
            count = collect(strip, padded, start, positions, count);
        }
        positions[count] = length;
        ascii = (allBytes & Words.HIGH_BITS) == 0;
        return positions;
    }

    /** Tells whether the latest block was all ASCII, which needs no check for valid UTF-8. */
    boolean wasAscii() {
        return ascii;
    }

    private static long union(byte[] bytes, int size, int padded) {
        Arrays.fill(bytes, size, padded, (byte) 0);
        long union = 0;
        for (int position = 0; position < padded; position += Long.BYTES) {
            union |= Words.read(bytes, position);
        }
        return union;
    }

    /** Sets the top bit of just the marks. Among ASCII bytes, only zero gets it by subtracting one. */
    private static void flag(byte[] bytes, int size, byte separator, byte quote) {
        for (int position = 0; position < size; position++) {
            int value = bytes[position];
            int toSeparator = value ^ separator;
            int toQuote = value ^ quote;
            int toLineFeed = value ^ '\n';
            int toReturn = value ^ '\r';
            bytes[position] = (byte) (((toSeparator - 1) | (toQuote - 1) | (toLineFeed - 1) | (toReturn - 1)) & ~value);
        }
    }

    private static int collect(byte[] flags, int size, int offset, int[] out, int start) {
        int count = start;
        for (int position = 0; position < size; position += Long.SIZE) {
            long bits = 0;
            for (int word = 0; word < Long.SIZE; word += Long.BYTES) {
                bits |= ((Words.read(flags, position + word) & Words.HIGH_BITS) * GATHER_HIGH_BITS) >>> 56 << word;
            }
            int base = offset + position;
            int end = count + Long.bitCount(bits);
            do {
                for (int index = 0; index < 10; index++) {
                    out[count + index] = base + Long.numberOfTrailingZeros(bits);
                    bits &= bits - 1;
                }
                count += 10;
            } while (count < end);
            count = end;
        }
        return count;
    }
}

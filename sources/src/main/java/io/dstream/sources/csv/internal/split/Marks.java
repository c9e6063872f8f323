package io.dstream.sources.csv.internal.split;

import java.util.Arrays;

/**
 * Lists where the fields and the lines of a block end, a strip at a time.
 *
 * <p>Positions are written several at a time, needed or not, since a loop over just those that there are would be
 * mispredicted. The batches are spelt out because Java 17 turns even a loop of constant length into three.
 */
final class Marks {
    private static final int DENSE_BATCH = 9;
    private static final int SPARSE_BATCH = 2;

    /** The position -1, then those of the separators and line ends outside quotes, then the end of the block. */
    int[] ends = {};

    /** The positions of all line ends and of whatever casts doubt on a quote, then the length of the block. */
    int[] stops = {};

    /** The entries of {@link #ends}. */
    int count;

    private final StripBits bits;
    private final QuoteTracker quotes;

    Marks(CsvDialect dialect) {
        this.bits = new StripBits(dialect);
        this.quotes = new QuoteTracker(dialect);
    }

    /** Finds the marks of a block, after which the array must have a word to spare. */
    void find(byte[] bytes, int length) {
        bits.startBlock(bytes);
        quotes.startBlock(bytes);
        count = 1;
        int stopCount = 0;
        for (int start = 0; start < length; start += StripBits.BYTES) {
            int size = Math.min(StripBits.BYTES, length - start);
            int stretches = bits.findInStrip(start, size);
            quotes.followStrip(bits, stretches, start);
            ends = withRoom(ends, count, size);
            stops = withRoom(stops, stopCount, size);
            count = listDenseStrip(bits.ends, stretches, start, ends, count);
            stopCount = listSparseStrip(bits.stops, stretches, start, stops, stopCount);
        }
        ends[0] = -1;
        // A field that is never closed must not seem to end at the last stop.
        ends[count++] = quotes.isOpen() ? length + 1 : length;
        stops[stopCount] = length;
    }

    /** Tells whether the block is all ASCII, and so needs no check for valid UTF-8. */
    boolean isAscii() {
        return bits.isAscii();
    }

    private static int[] withRoom(int[] list, int used, int more) {
        int needed = used + more + DENSE_BATCH;
        return list.length < needed ? Arrays.copyOf(list, needed + (used >> 1)) : list;
    }

    /** Appends the positions of the bits, and returns the new length of the list. */
    private static int listDenseStrip(long[] bits, int stretches, int start, int[] out, int length) {
        int at = length;
        for (int index = 0; index < stretches; index++) {
            long rest = bits[index];
            int base = start + index * Long.SIZE;
            while (rest != 0) {
                int found = Math.min(Long.bitCount(rest), DENSE_BATCH);
                rest = take(rest, base, out, at);
                rest = take(rest, base, out, at + 1);
                rest = take(rest, base, out, at + 2);
                rest = take(rest, base, out, at + 3);
                rest = take(rest, base, out, at + 4);
                rest = take(rest, base, out, at + 5);
                rest = take(rest, base, out, at + 6);
                rest = take(rest, base, out, at + 7);
                rest = take(rest, base, out, at + 8);
                at += found;
            }
        }
        return at;
    }

    private static int listSparseStrip(long[] bits, int stretches, int start, int[] out, int length) {
        int at = length;
        for (int index = 0; index < stretches; index++) {
            long rest = bits[index];
            int base = start + index * Long.SIZE;
            do {
                int found = Math.min(Long.bitCount(rest), SPARSE_BATCH);
                rest = take(rest, base, out, at);
                rest = take(rest, base, out, at + 1);
                at += found;
            } while (rest != 0);
        }
        return at;
    }

    /** Writes the position of the lowest bit, and returns the others. */
    private static long take(long bits, int base, int[] out, int at) {
        out[at] = base + Long.numberOfTrailingZeros(bits);
        return bits & (bits - 1);
    }
}

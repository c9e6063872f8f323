package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * Knows where the fields and the lines of a block end.
 *
 * <p>The ends of fields stay bits, one for each byte, and become positions only for the columns that are read. The bits are held
 * in bytes, so that one read gives the next 57 or more from any position.
 */
final class Marks {
    private static final int BATCH = 2;

    /** The positions of all line ends and of whatever casts doubt on a quote, then the length of the text. */
    int[] stops = {};

    int stopCount;

    /** A bit for each separator and line end outside quotes, and for the end of the text. */
    private byte[] ends = {};

    /** For each stretch of 64 bytes, the number of ends before it. */
    private int[] ranks = {};

    private int stretchCount;

    private final StripBits bits;
    private final QuoteTracker quotes;

    Marks(CsvDialect dialect) {
        this.bits = new StripBits(dialect);
        this.quotes = new QuoteTracker(dialect);
    }

    /** Finds the marks of some text, after which the array must have a word to spare. They hold for any start of it too. */
    void find(byte[] bytes, int length) {
        stretchCount = length / Long.SIZE + 1;
        if (ranks.length <= stretchCount) {
            ranks = new int[stretchCount + stretchCount / 16 + 1];
            ends = new byte[ranks.length * Long.BYTES];
        }
        bits.startBlock(bytes);
        quotes.startBlock(bytes);
        Words.write(ends, (stretchCount - 1) * Long.BYTES, 0);
        stopCount = 0;
        for (int start = 0; start < length; start += StripBits.BYTES) {
            int size = Math.min(StripBits.BYTES, length - start);
            int stretches = bits.findInStrip(start, size);
            quotes.followStrip(bits, stretches, start);
            if (stops.length < stopCount + size + BATCH) {
                stops = Arrays.copyOf(stops, stopCount + stopCount / 2 + size + BATCH);
            }
            keepStrip(bits.ends, stretches, start / Long.SIZE, ends, ranks);
            stopCount = listStrip(bits.stops, stretches, start, stops, stopCount);
        }
        stops[stopCount] = length;
        // A field that is never closed must not seem to end at the last stop.
        if (!quotes.isOpen()) {
            ends[length >>> 3] |= (byte) (1 << (length & 7));
        }
    }

    private static void keepStrip(long[] bits, int stretches, int first, byte[] ends, int[] ranks) {
        int rank = ranks[first];
        for (int index = 0; index < stretches; index++) {
            Words.write(ends, (first + index) * Long.BYTES, bits[index]);
            rank += Long.bitCount(bits[index]);
            ranks[first + index + 1] = rank;
        }
    }

    /**
     * Appends the positions of the bits, and returns the new length of the list. They are written two at a time, needed or not,
     * since a loop over just those that there are would be mispredicted.
     */
    private static int listStrip(long[] bits, int stretches, int start, int[] out, int length) {
        int at = length;
        for (int index = 0; index < stretches; index++) {
            long rest = bits[index];
            int base = start + index * Long.SIZE;
            int next = at + Long.bitCount(rest);
            do {
                out[at] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
                out[at + 1] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
                at += BATCH;
            } while (rest != 0);
            at = next;
        }
        return at;
    }

    /** Tells whether the text is all ASCII, and so needs no check for valid UTF-8. */
    boolean isAscii() {
        return bits.isAscii();
    }

    boolean hasDoubledQuotes() {
        return quotes.hasSeenDoubled();
    }

    boolean hasQuotes() {
        return quotes.hasSeenAny();
    }

    /** Returns how many fields end up to and at a position, or -1 if none ends there. */
    int rankOf(int position) {
        int stretch = position >>> 6;
        long upTo = Words.read(ends, stretch * Long.BYTES) << ~position;
        return (ranks[stretch] + Long.bitCount(upTo)) | (int) (~upTo >> 63);
    }

    /** Returns the position of the end that has a rank. */
    int endOfRank(int rank) {
        int low = 0;
        for (int count = stretchCount; count > 1; count -= count / 2) {
            low += ranks[low + count / 2] < rank ? count / 2 : 0;
        }
        return skip(ends, low * Long.SIZE, rank - ranks[low]);
    }

    /** Lists the starts and ends of the fields of some rows, each of which starts so many bytes after an anchor. */
    void listFields(int[] anchors, int offset, int[] starts, int[] fieldEnds, int from, int to) {
        byte[] bitmap = ends;
        for (int row = from; row < to; row++) {
            int position = anchors[row] + offset;
            starts[row] = position;
            long rest = Words.read(bitmap, position >>> 3) >>> (position & 7);
            while (rest == 0) {
                position = (position & -Byte.SIZE) + Long.SIZE;
                rest = Words.read(bitmap, position >>> 3);
            }
            fieldEnds[row] = position + Long.numberOfTrailingZeros(rest);
        }
    }

    /** Lists where so many fields end, the first of which starts so many bytes after an anchor. */
    void skipFields(int[] anchors, int offset, int count, int[] fieldEnds, int from, int to) {
        byte[] bitmap = ends;
        for (int row = from; row < to; row++) {
            fieldEnds[row] = skip(bitmap, anchors[row] + offset, count);
        }
    }

    /** Returns the last of the first so many ends from a position on. */
    private static int skip(byte[] bitmap, int from, int count) {
        int position = from;
        int left = count;
        long rest = Words.read(bitmap, position >>> 3) >>> (position & 7);
        while (Long.bitCount(rest) < left) {
            left -= Long.bitCount(rest);
            position = (position & -Byte.SIZE) + Long.SIZE;
            rest = Words.read(bitmap, position >>> 3);
        }
        // A loop that counted would be unrolled, which costs more than these few steps.
        for (long steps = (1L << (left - 1)) - 1; steps != 0; steps >>>= 1) {
            rest &= rest - 1;
        }
        return position + Long.numberOfTrailingZeros(rest);
    }
}

package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Finds the separators, line ends and quotes in a strip of a block, as one bit for each byte.
 *
 * <p>The strip, small enough for the fastest cache, is copied into words, where bytes are flagged and packed into bits by
 * loops that the JIT compiler turns into vector instructions. Java 17 does that only for short loops over {@code
 * long[]} arrays whose constants are parameters, hence their shape. The launcher keeps methods named after the strip from
 * being inlined, which would compile them again and crowd the registers.
 */
final class StripBits {
    static final int BYTES = 8192;

    private static final int WORDS = BYTES / Long.BYTES;
    private static final int STRETCHES = BYTES / Long.SIZE;
    private static final long[] ZEROS = new long[WORDS];
    private static final long LOW_NIBBLES = Words.repeat(0x0F);

    /** The separators and line ends in each stretch of 64 bytes. */
    final long[] ends = new long[STRETCHES];

    /** The line ends. */
    final long[] stops = new long[STRETCHES];

    final long[] quotes = new long[STRETCHES];

    private final CsvDialect dialect;
    private final long[] words = new long[WORDS];
    private final long[] highBits = new long[WORDS];
    private LongBuffer block = LongBuffer.allocate(0);

    StripBits(CsvDialect dialect) {
        this.dialect = dialect;
    }

    void startBlock(byte[] bytes) {
        block = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        System.arraycopy(ZEROS, 0, highBits, 0, WORDS);
    }

    /** Tells whether all strips of the block so far were ASCII. */
    boolean isAscii() {
        return Arrays.equals(highBits, ZEROS);
    }

    /** Tells whether the latest strip may have a quote. */
    boolean mayHaveQuotes() {
        return !Arrays.equals(quotes, 0, STRETCHES, ZEROS, 0, STRETCHES);
    }

    /** Finds the bits of a strip, and returns the number of its stretches. */
    int findInStrip(int start, int size) {
        int stretches = (size + Long.SIZE - 1) / Long.SIZE;
        int wordCount = (size + Long.BYTES - 1) / Long.BYTES;
        block.get(start / Long.BYTES, words, 0, wordCount);
        if (size < BYTES) {
            long inBlock = -1L >>> (-size * Byte.SIZE);
            long filler = Words.repeat(dialect.unmarked());
            words[wordCount - 1] = (words[wordCount - 1] & inBlock) | (filler & ~inBlock);
            Arrays.fill(words, wordCount, stretches * Long.BYTES, filler);
        }
        long lineFeed = Words.repeat('\n');
        long carriageReturn = Words.repeat('\r');
        long quote = dialect.quote == CsvOptions.NONE ? lineFeed : Words.repeat(dialect.quote);
        flagStrip(
                words,
                highBits,
                stretches * Long.BYTES,
                Words.repeat(dialect.separator),
                quote,
                lineFeed,
                carriageReturn,
                ~Words.HIGH_BITS,
                Words.HIGH_BITS,
                0xFF_0000_00FFL);
        joinStrip(words, ends, stops);
        sortStrip(ends, stops, quotes, 0xFFFF_FFFFL, LOW_NIBBLES, -1);
        return stretches;
    }

    /**
     * Leaves of each half of a word one byte: the flags of its four bytes in one set, and above them those in another. A flag is
     * the top bit of a byte, which is cleared by a match: seven bits plus 0x7F carry into it unless they are all zero.
     */
    private static void flagStrip(
            long[] words,
            long[] union,
            int count,
            long separator,
            long quote,
            long lineFeed,
            long carriageReturn,
            long low,
            long high,
            long lowByteOfHalves) {
        for (int index = 0; index < count; index++) {
            long word = words[index];
            union[index] |= word & high;
            long bits = word & low;
            long lineEnds = ((bits ^ lineFeed) + low) & ((bits ^ carriageReturn) + low);
            long first = ((((bits ^ separator) + low) & lineEnds) | word) & high;
            long second = ((((bits ^ quote) + low) & lineEnds) | word) & high;
            long flags = first >>> 7 | second >>> 3;
            flags |= flags >>> 7;
            words[index] = (flags | flags >>> 14) & lowByteOfHalves;
        }
    }

    /** Gathers the bytes of flags for the first and the second half of each stretch. */
    private static void joinStrip(long[] pairs, long[] lows, long[] highs) {
        for (int index = 0; index < lows.length; index++) {
            int word = index * Long.BYTES;
            lows[index] = pairs[word] | pairs[word + 1] << 8 | pairs[word + 2] << 16 | pairs[word + 3] << 24;
            highs[index] = pairs[word + 4] | pairs[word + 5] << 8 | pairs[word + 6] << 16 | pairs[word + 7] << 24;
        }
    }

    /** Puts those flags in order. A separator is flagged in one set, a quote in the other, and a line end in both. */
    private static void sortStrip(long[] ends, long[] stops, long[] quotes, long lowHalf, long lowNibbles, long all) {
        for (int index = 0; index < ends.length; index++) {
            long low = ends[index];
            long high = stops[index];
            long firstHalves = (low & lowHalf) | high << 32;
            long secondHalves = low >>> 32 | (high & (lowHalf ^ all));
            long swapped = (firstHalves >>> 4 ^ secondHalves) & lowNibbles;
            long notEnds = firstHalves ^ swapped << 4;
            long quotesAndLineEnds = secondHalves ^ swapped ^ all;
            ends[index] = notEnds ^ all;
            stops[index] = quotesAndLineEnds & (notEnds ^ all);
            quotes[index] = quotesAndLineEnds & notEnds;
        }
    }
}

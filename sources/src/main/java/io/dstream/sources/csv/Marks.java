package io.dstream.sources.csv;

import io.dstream.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Lists where the fields and the lines of a block end: the reader's hottest loops.
 *
 * <p>They hardly branch on the data. A strip of the block, small enough for the fastest cache, is copied into words,
 * where marks are flagged and packed into bits by loops that the JIT compiler turns into vector instructions. Java 17
 * does that only for short loops over whole {@code long[]} arrays whose constants are parameters, hence their shape.
 * Positions are then written several at a time, needed or not. The launcher keeps methods named after the strip from
 * being inlined, which would only compile them again.
 */
final class Marks {
    private static final int STRIP_WORDS = 512;
    private static final int STRIP_BYTES = STRIP_WORDS * Long.BYTES;
    private static final int LOOKAHEAD = 16;

    /** The position -1, then those of the separators and line ends outside quotes, then the end of the block. */
    int[] ends = {};

    /** The positions of all line ends and of whatever casts doubt on a quote, then the length of the block. */
    int[] stops = {};

    /** The entries of {@link #ends}. */
    int count;

    /** Whether the block is all ASCII, and so needs no check for valid UTF-8. */
    boolean ascii;

    private final Dialect dialect;
    private final QuoteTracker quotes;
    private final long[] words = new long[STRIP_WORDS];
    private final long[] quoteFlags = new long[STRIP_WORDS];
    private final long[] allWords = new long[STRIP_WORDS];
    private int stopCount;

    /** The field ends among the latest 64 bytes. */
    private long endsBefore;

    Marks(Dialect dialect) {
        this.dialect = dialect;
        this.quotes = new QuoteTracker(dialect);
    }

    /** Finds the marks of a block, after which the array must have a word to spare. */
    void find(byte[] bytes, int length) {
        LongBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        count = 1;
        stopCount = 0;
        endsBefore = -1;
        quotes.start();
        Arrays.fill(allWords, 0);
        for (int start = 0; start < length; start += STRIP_BYTES) {
            findInStrip(bytes, view, start, Math.min(STRIP_BYTES, length - start));
        }
        ascii = (union(allWords) & Words.HIGH_BITS) == 0;
        reserve(0);
        ends[0] = -1;
        // A field that is never closed must not seem to end at the last stop.
        ends[count++] = quotes.isOpen() ? length + 1 : length;
        stops[stopCount] = length;
    }

    private void findInStrip(byte[] bytes, LongBuffer view, int start, int size) {
        int wordCount = (size + Long.BYTES - 1) / Long.BYTES;
        view.get(start / Long.BYTES, words, 0, wordCount);
        if (size < STRIP_BYTES) {
            long inBlock = -1L >>> (-size * Byte.SIZE);
            long filler = Words.repeat(dialect.unmarked());
            words[wordCount - 1] = (words[wordCount - 1] & inBlock) | (filler & ~inBlock);
            Arrays.fill(words, wordCount, STRIP_WORDS, filler);
        }
        uniteStrip(words, allWords);
        long lineFeed = Words.repeat('\n');
        long carriageReturn = Words.repeat('\r');
        long quote = dialect.quote == CsvOptions.NONE ? lineFeed : Words.repeat(dialect.quote);
        flagStrip(words, quoteFlags, quote, lineFeed, carriageReturn, ~Words.HIGH_BITS);
        flagStrip(words, words, Words.repeat(dialect.separator), lineFeed, carriageReturn, ~Words.HIGH_BITS);
        packStrip(words, Words.HIGH_BITS, -1L << 56);
        packStrip(quoteFlags, Words.HIGH_BITS, -1L << 56);
        pairStrip(words, quoteFlags);
        reserve(size);
        listStrip(wordCount, bytes, start);
    }

    private void reserve(int more) {
        if (ends.length < count + more + LOOKAHEAD) {
            ends = Arrays.copyOf(ends, count + (count >> 1) + more + LOOKAHEAD);
        }
        if (stops.length < stopCount + more + LOOKAHEAD) {
            stops = Arrays.copyOf(stops, stopCount + (stopCount >> 1) + more + LOOKAHEAD);
        }
    }

    private static void uniteStrip(long[] words, long[] union) {
        for (int index = 0; index < words.length; index++) {
            union[index] |= words[index];
        }
    }

    private static long union(long[] words) {
        long union = 0;
        for (long word : words) {
            union |= word;
        }
        return union;
    }

    /** Clears the top bit of each byte that matches: seven bits plus 0x7F carry into it unless they are all zero. */
    private static void flagStrip(long[] words, long[] flags, long mark, long lineFeed, long carriageReturn, long low) {
        for (int index = 0; index < words.length; index++) {
            long word = words[index];
            long bits = word & low;
            flags[index] = (((bits ^ mark) + low) & ((bits ^ lineFeed) + low) & ((bits ^ carriageReturn) + low)) | word;
        }
    }

    /** Leaves of each word the top bits of its bytes, as its highest byte. */
    private static void packStrip(long[] flags, long highBits, long highestByte) {
        for (int index = 0; index < flags.length; index++) {
            long bits = flags[index] & highBits;
            bits |= bits << 7;
            bits |= bits << 14;
            flags[index] = (bits | bits << 28) & highestByte;
        }
    }

    /** Puts one set of packed flags in the low half of each word and another in the high, to be joined together. */
    private static void pairStrip(long[] low, long[] high) {
        for (int index = 0; index < low.length; index++) {
            low[index] = low[index] >>> 56 | high[index] >>> 24;
        }
    }

    /** Lists 64 bytes at a time. A separator is flagged in one set, a quote in the other, and a line end in both. */
    private void listStrip(int wordCount, byte[] bytes, int start) {
        long[] packed = words;
        int[] endsOut = ends;
        int[] stopsOut = stops;
        int endCount = count;
        int stopsEnd = stopCount;
        long before = endsBefore;
        for (int word = 0; word < wordCount; word += Long.BYTES) {
            long low = ~(packed[word] | packed[word + 1] << 8 | packed[word + 2] << 16 | packed[word + 3] << 24);
            long high = ~(packed[word + 4] | packed[word + 5] << 8 | packed[word + 6] << 16 | packed[word + 7] << 24);
            long endBits = (low & 0xFFFF_FFFFL) | high << 32;
            long quotesAndLineEnds = low >>> 32 | (high >>> 32) << 32;
            long quoteBits = quotesAndLineEnds & ~endBits;
            long stopBits = quotesAndLineEnds & endBits;
            int base = start + word * Long.BYTES;
            if ((quoteBits | quotes.pending()) != 0) {
                endBits &= ~quotes.follow(quoteBits, endBits, endBits << 1 | before >>> 63, bytes, base);
                stopBits |= quotes.doubts;
            }
            before = endBits;
            endCount = list(endBits, base, endsOut, endCount, 9);
            stopsEnd = list(stopBits, base, stopsOut, stopsEnd, 2);
        }
        count = endCount;
        stopCount = stopsEnd;
        endsBefore = before;
    }

    /** Appends the positions of the bits, in batches of a constant size that the compiler unrolls. */
    private static int list(long bits, int base, int[] out, int start, int batch) {
        int end = start + Long.bitCount(bits);
        long rest = bits;
        int next = start;
        do {
            for (int index = 0; index < batch; index++) {
                out[next + index] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
            next += batch;
        } while (next < end);
        return end;
    }
}

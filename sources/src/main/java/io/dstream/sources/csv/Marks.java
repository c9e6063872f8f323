package io.dstream.sources.csv;

import io.dstream.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Lists the positions of the separators, quotes and line ends of a block: the reader's hottest loops.
 *
 * <p>None of them branches on the data. A strip of the block, small enough for the fastest cache, is copied into words,
 * where marks are flagged and packed into bits by loops that the JIT compiler turns into vector instructions. Java 17
 * does that only for short loops over whole {@code long[]} arrays whose constants are parameters, hence their shape.
 * Positions are then written several at a time, needed or not. The launcher keeps methods named after the strip from
 * being inlined, which would only compile them again.
 */
final class Marks {
    private static final int STRIP_WORDS = 512;
    private static final int STRIP_BYTES = STRIP_WORDS * Long.BYTES;
    private static final int LOOKAHEAD = 16;

    /** The position -1, then those of all marks, then the length of the block. */
    int[] all = {};

    /** The positions of the quotes and line ends alone, then the length of the block. */
    int[] stops = {};

    /** The entries of {@link #all}. */
    int count;

    /** Whether the block is all ASCII, and so needs no check for valid UTF-8. */
    boolean ascii;

    private final long[] words = new long[STRIP_WORDS];
    private final long[] stopFlags = new long[STRIP_WORDS];
    private final long[] allWords = new long[STRIP_WORDS];
    private int stopCount;

    /** Finds the marks of a block, after which the array must have a word to spare. */
    void find(byte[] bytes, int length, Dialect dialect) {
        LongBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        count = 1;
        stopCount = 0;
        Arrays.fill(allWords, 0);
        for (int start = 0; start < length; start += STRIP_BYTES) {
            findInStrip(view, start, Math.min(STRIP_BYTES, length - start), dialect);
        }
        ascii = (union(allWords) & Words.HIGH_BITS) == 0;
        reserve(0);
        all[0] = -1;
        all[count++] = length;
        stops[stopCount] = length;
    }

    private void findInStrip(LongBuffer view, int start, int size, Dialect dialect) {
        int wordCount = (size + Long.BYTES - 1) / Long.BYTES;
        view.get(start / Long.BYTES, words, 0, wordCount);
        if (size < STRIP_BYTES) {
            long inBlock = -1L >>> (-size * Byte.SIZE);
            long filler = Words.repeat(dialect.unmarked());
            words[wordCount - 1] = (words[wordCount - 1] & inBlock) | (filler & ~inBlock);
            Arrays.fill(words, wordCount, STRIP_WORDS, filler);
        }
        uniteStrip(words, allWords);
        long quote = Words.repeat(dialect.quote == CsvOptions.NONE ? '\n' : dialect.quote);
        flagStripStops(words, stopFlags, quote, Words.repeat('\n'), Words.repeat('\r'), ~Words.HIGH_BITS);
        flagStripMarks(words, stopFlags, Words.repeat(dialect.separator), ~Words.HIGH_BITS);
        packStrip(words, Words.HIGH_BITS, -1L << 56);
        packStrip(stopFlags, Words.HIGH_BITS, -1L << 56);
        pairStrip(words, stopFlags);
        reserve(size);
        listStrip(wordCount, start);
    }

    private void reserve(int more) {
        if (all.length < count + more + LOOKAHEAD) {
            all = Arrays.copyOf(all, count + (count >> 1) + more + LOOKAHEAD);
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
    private static void flagStripStops(
            long[] words, long[] flags, long quote, long lineFeed, long carriageReturn, long low) {
        for (int index = 0; index < words.length; index++) {
            long word = words[index];
            long bits = word & low;
            flags[index] =
                    (((bits ^ quote) + low) & ((bits ^ lineFeed) + low) & ((bits ^ carriageReturn) + low)) | word;
        }
    }

    private static void flagStripMarks(long[] words, long[] stopFlags, long separator, long low) {
        for (int index = 0; index < words.length; index++) {
            long word = words[index];
            words[index] = ((((word & low) ^ separator) + low) | word) & stopFlags[index];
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

    /** Puts the packed marks in the low half of each word and the stops in the high, to be joined together. */
    private static void pairStrip(long[] marks, long[] stops) {
        for (int index = 0; index < marks.length; index++) {
            marks[index] = marks[index] >>> 56 | stops[index] >>> 24;
        }
    }

    /** Lists the bytes whose bits are clear, 64 at a time. */
    private void listStrip(int wordCount, int start) {
        long[] packed = words;
        int[] allOut = all;
        int[] stopsOut = stops;
        int allEnd = count;
        int stopsEnd = stopCount;
        for (int word = 0; word < wordCount; word += Long.BYTES) {
            long low = ~(packed[word] | packed[word + 1] << 8 | packed[word + 2] << 16 | packed[word + 3] << 24);
            long high = ~(packed[word + 4] | packed[word + 5] << 8 | packed[word + 6] << 16 | packed[word + 7] << 24);
            int base = start + word * Long.BYTES;
            allEnd = list((low & 0xFFFF_FFFFL) | high << 32, base, allOut, allEnd, 9);
            stopsEnd = list(low >>> 32 | (high >>> 32) << 32, base, stopsOut, stopsEnd, 2);
        }
        count = allEnd;
        stopCount = stopsEnd;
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

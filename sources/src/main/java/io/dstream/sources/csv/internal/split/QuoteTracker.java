package io.dstream.sources.csv.internal.split;

/**
 * Follows the quotes of a block, 64 bytes at a time, with a bit for each byte.
 *
 * <p>A byte is inside quotes if an odd number of them lead up to it. A quote that would open anywhere but at the start of
 * a field, or as the second of a pair, is a stray and does not count.
 */
final class QuoteTracker {
    private final CsvDialect dialect;
    private byte[] bytes = {};

    // After the latest stretch: all ones if inside quotes, and one if its last byte closed them, or ended a field.
    private long open;
    private long justClosed;
    private long justEnded;

    private long seen;
    private long doubled;

    QuoteTracker(CsvDialect dialect) {
        this.dialect = dialect;
    }

    void startBlock(byte[] block) {
        bytes = block;
        open = 0;
        justClosed = 0;
        justEnded = 1;
        seen = 0;
        doubled = 0;
    }

    boolean hasSeenDoubled() {
        return doubled != 0;
    }

    boolean hasSeenAny() {
        return seen != 0;
    }

    boolean isOpen() {
        return open != 0;
    }

    /** Takes the ends that are inside quotes away, and adds a stop wherever only {@link RecordScanner} can judge. */
    void followStrip(StripBits bits, int stretches, int start) {
        int first = (open | justClosed) == 0 && !bits.mayHaveQuotes() ? stretches : 0;
        for (int index = followUpToAStray(bits, first, stretches); index < stretches; ) {
            long stray = Long.lowestOneBit(strays(bits, index, runningParity(bits.quotes[index]) ^ open));
            bits.quotes[index] ^= stray;
            // After padding it may open a field all the same.
            if (dialect.isPadding(bytes[start + index * Long.SIZE + Long.numberOfTrailingZeros(stray) - 1])) {
                bits.stops[index] |= stray;
            }
            index = followUpToAStray(bits, index, stretches);
        }
        justEnded = bits.ends[stretches - 1] >>> 63;
    }

    private int followUpToAStray(StripBits bits, int from, int stretches) {
        for (int index = from; index < stretches; index++) {
            long quotes = bits.quotes[index];
            if ((quotes | open | justClosed) != 0) {
                seen |= quotes;
                long inside = runningParity(quotes) ^ open;
                if (strays(bits, index, inside) != 0) {
                    return index;
                }
                long closing = quotes & ~inside;
                doubled |= (closing << 1 | justClosed) & quotes;
                bits.stops[index] |= (closing << 1 | justClosed) & ~(bits.ends[index] | quotes);
                bits.ends[index] &= ~inside;
                open = inside >> 63;
                justClosed = closing >>> 63;
            }
        }
        return stretches;
    }

    private long strays(StripBits bits, int index, long inside) {
        long quotes = bits.quotes[index];
        // A branch for the first stretch would be too rare to be compiled at the first try.
        long isFirst = (index - 1L) >>> 63;
        long before = justClosed | (justEnded & isFirst) | (bits.ends[Math.max(index - 1, 0)] >>> 63 & ~isFirst);
        return quotes & inside & ~((bits.ends[index] | (quotes & ~inside)) << 1 | before);
    }

    private static long runningParity(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }
}

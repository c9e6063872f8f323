package io.dstream.sources.csv.internal.split;

/**
 * Follows the quotes of a block, 64 bytes at a time, with a bit for each byte.
 *
 * <p>A byte is inside quotes if an odd number of them lead up to it. A quote that would open anywhere but at the start of
 * a field, or as the second of a pair, is a stray and does not count.
 */
final class QuoteTracker {
    private final CsvDialect dialect;

    /** All ones if a quote within quotes is written twice. */
    private final long allowsDoubling;

    private byte[] bytes = {};

    // After the latest stretch: all ones if inside quotes, and one if its last byte closed them, or ended a field.
    private long open;
    private long justClosed;
    private long justEnded;

    private long seen;
    private long doubled;

    /** The first stray of the stretch at which following stopped. */
    private long stray;

    QuoteTracker(CsvDialect dialect) {
        this.dialect = dialect;
        this.allowsDoubling = dialect.hasEscape() ? 0 : -1;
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
        int index = (open | justClosed) == 0 && !bits.mayHaveQuotes() ? stretches : 0;
        while ((index = followUpToAStray(bits.quotes, bits.ends, bits.stops, index, stretches)) < stretches) {
            bits.quotes[index] ^= stray;
            // After padding it may open a field all the same.
            if (dialect.isPadding(bytes[start + index * Long.SIZE + Long.numberOfTrailingZeros(stray) - 1])) {
                bits.stops[index] |= stray;
            }
        }
        justEnded = bits.ends[stretches - 1] >>> 63;
    }

    /** Returns the first stretch that has a stray. The state is held in variables, since each stretch waits for that of the last. */
    private int followUpToAStray(long[] allQuotes, long[] allEnds, long[] stops, int from, int stretches) {
        long wasOpen = open;
        long hasClosed = justClosed;
        long hasEnded = justEnded;
        long anyQuotes = seen;
        long anyDoubled = doubled;
        long strays = 0;
        int index = from;
        for (; index < stretches; index++) {
            long quotes = allQuotes[index];
            long ends = allEnds[index];
            if ((quotes | wasOpen | hasClosed) != 0) {
                long inside = runningParity(quotes) ^ wasOpen;
                long closing = quotes & ~inside;
                long afterClosing = closing << 1 | hasClosed;
                anyQuotes |= quotes;
                strays = quotes & inside & ~(ends << 1 | hasEnded | afterClosing);
                if (strays != 0) {
                    break;
                }
                anyDoubled |= afterClosing & quotes;
                stops[index] |= afterClosing & ~(ends | (quotes & allowsDoubling));
                ends &= ~inside;
                allEnds[index] = ends;
                wasOpen = inside >> 63;
                hasClosed = closing >>> 63;
            }
            hasEnded = ends >>> 63;
        }
        open = wasOpen;
        justClosed = hasClosed;
        justEnded = hasEnded;
        seen = anyQuotes;
        doubled = anyDoubled;
        stray = Long.lowestOneBit(strays);
        return index;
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

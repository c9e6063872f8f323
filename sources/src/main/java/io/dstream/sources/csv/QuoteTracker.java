package io.dstream.sources.csv;

/**
 * Follows the quotes of a block, 64 bytes at a time, with a bit for each byte.
 *
 * <p>A byte is inside quotes if an odd number of them lead up to it. A quote that would open anywhere but at the start of
 * a field, or as the second of a pair, is a stray and does not count.
 */
final class QuoteTracker {
    /** Where the latest bytes depart from RFC 4180 in a way that only {@link RecordScanner} can judge. */
    long doubts;

    private final Dialect dialect;

    // The state after the latest bytes: all ones if inside quotes, and one if their last was a closing quote.
    private long open;
    private long justClosed;

    QuoteTracker(Dialect dialect) {
        this.dialect = dialect;
    }

    void start() {
        open = 0;
        justClosed = 0;
    }

    /** Returns zero if bytes without quotes need not be followed. */
    long pending() {
        return open | justClosed;
    }

    boolean isOpen() {
        return open != 0;
    }

    /**
     * Returns the bytes that are inside quotes.
     *
     * @param ends the separators and line ends
     * @param starts the bytes that follow those
     * @param base the position of the first byte
     */
    long follow(long quotes, long ends, long starts, byte[] bytes, int base) {
        long counted = quotes;
        long inside = runningParity(quotes) ^ open;
        long padded = 0;
        while (true) {
            long afterClosing = (counted & ~inside) << 1 | justClosed;
            long strays = counted & inside & ~(starts | afterClosing);
            if (strays == 0) {
                doubts = (afterClosing & ~(ends | counted)) | padded;
                open = inside >> 63;
                justClosed = (counted & ~inside) >>> 63;
                return inside;
            }
            long stray = Long.lowestOneBit(strays);
            counted ^= stray;
            inside ^= -stray;
            // After padding it may open a field all the same.
            padded |= dialect.isPadding(bytes[base + Long.numberOfTrailingZeros(stray) - 1]) ? stray : 0;
        }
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

package io.dstream.internal.text;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Decodes text, and gives the same string again for a short one that repeats, as codes and categories do. All threads share one
 * small table with no lock, which is safe since its entries are immutable.
 */
public final class RepeatedStrings {
    private static final int SLOT_BITS = 11;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Only one row in so many takes a slot from another text, so text that never repeats seldom writes to the table. */
    private static final int ROWS_PER_EVICTION = 61;

    private static final @Nullable Entry[] TABLE = new Entry[1 << SLOT_BITS];

    /** A string, and its bytes as two words that are padded with zeros. The last byte is their number. */
    private record Entry(long head, long tail, String string) {}

    private RepeatedStrings() {}

    /** Returns the string of a range of UTF-8, which is the value of some row. */
    public static String decode(byte[] bytes, int start, int end, int row) {
        int length = end - start;
        if (length >= 2 * Long.BYTES) {
            return new String(bytes, start, length, StandardCharsets.UTF_8);
        }
        long head = Words.readFirst(bytes, start, length);
        long rest = length > Long.BYTES ? Words.readFirst(bytes, start + Long.BYTES, length - Long.BYTES) : 0;
        long tail = rest | (long) length << (Long.SIZE - Byte.SIZE);
        int slot = (int) (((head + Long.rotateLeft(tail, Integer.SIZE)) * MIXER) >>> (Long.SIZE - SLOT_BITS));
        Entry entry = TABLE[slot];
        if (entry != null && entry.head == head && entry.tail == tail) {
            return entry.string;
        }
        String string = new String(bytes, start, length, StandardCharsets.UTF_8);
        if (entry == null || row % ROWS_PER_EVICTION == 0) {
            TABLE[slot] = new Entry(head, tail, string);
        }
        return string;
    }
}

package io.dstream.internal.hash;

import io.dstream.StringColumn;
import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * Numbers rows by a column of text, in one pass. A text is read as two words, its head and its tail, which hold its first 15 bytes
 * and its length. Any further bytes are compared with those of the key's first row.
 */
final class TextKeys extends KeyNumbering {
    private static final int SHORT = 2 * Long.BYTES - 1;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

    // Bits of a tail, above its length.
    private static final long IS_LONG = 1L << 62;
    private static final long IS_NULL = 1L << 63;

    /** So sparse that nearly every key lies in the first slot that is tried, and its branch is foreseen. */
    private static final int SLOTS_PER_KEY = 8;

    // The words of an entry.
    private static final int HEAD = 0;
    private static final int TAIL = 1;
    private static final int OLD_NUMBER = 2;
    private static final int ENTRY = 3;

    private static final long[] HEAD_MASKS = masks(0);
    private static final long[] TAIL_MASKS = masks(Long.BYTES);

    /** The keys, by what their slots hold. The first, that of an empty slot, matches no row. */
    private long[] entries = {};

    private int hashShift;

    @SuppressWarnings("NullAway.Init") // Set by start.
    private StringColumn text;

    /** Returns, for each length of a short text, its bits in the word that starts so many bytes into it. */
    private static long[] masks(int skipped) {
        long[] masks = new long[SHORT + 1];
        for (int length = skipped + 1; length <= SHORT; length++) {
            masks[length] = masks[length - 1] << Byte.SIZE | 0xFF;
        }
        return masks;
    }

    /** Starts on a column, with room for so many keys. */
    void start(StringColumn column, int room) {
        clear(room);
        text = column;
        if (entries.length <= firstRows.length * ENTRY) {
            entries = new long[(firstRows.length + 1) * ENTRY];
            entries[OLD_NUMBER] = -1;
            table = new int[Integer.highestOneBit(firstRows.length) * SLOTS_PER_KEY];
            hashShift = Long.numberOfLeadingZeros(table.length - 1);
        }
    }

    @Override
    void divide(int[] numbers, int from, int to) {
        for (int row = numberKnown(numbers, from, to); row < to; row = numberKnown(numbers, row + 1, to)) {
            numbers[row] = search(row, numbers[row]) - 1;
            if (isFull()) {
                return;
            }
        }
    }

    /** Numbers short texts that lie in the first slot that is tried, and returns the first row that is not such. */
    private int numberKnown(int[] numbers, int from, int to) {
        StringColumn column = text;
        byte[] bytes = column.bytes();
        for (int row = from; row < to; row++) {
            int start = column.start(row);
            int length = column.end(row) - start;
            if (length > SHORT || start > bytes.length - 2 * Long.BYTES || column.isNull(row)) {
                return row;
            }
            long head = head(Words.read(bytes, start), length);
            long tail = tail(Words.read(bytes, start + Long.BYTES), length);
            int entry = table[(int) (hash(head, tail, numbers[row]) >>> hashShift)];
            if (difference(entry, head, tail, numbers[row]) != 0) {
                return row;
            }
            numbers[row] = entry - 1;
        }
        return to;
    }

    /** Returns what the slot of a row's key holds, and adds the key if it is new. */
    private int search(int row, int oldNumber) {
        byte[] bytes = text.bytes();
        int start = text.start(row);
        int length = text.isNull(row) ? 0 : text.end(row) - start;
        long head = head(Words.readPadded(bytes, start), Math.min(length, SHORT));
        long tail = tail(Words.readPadded(bytes, start + Long.BYTES), Math.min(length, SHORT));
        tail |= text.isNull(row) ? IS_NULL : length > SHORT ? IS_LONG : 0;
        long hash = hash(head, tail, oldNumber);
        for (int at = SHORT; at < length; at += Long.BYTES) {
            hash = hash(hash, Words.read(bytes, start + Math.min(at, length - Long.BYTES)), length);
        }
        int slot = (int) (hash >>> hashShift);
        for (int entry = table[slot]; entry != 0; entry = table[slot]) {
            if (difference(entry, head, tail, oldNumber) == 0
                    && (length <= SHORT || hasSameText(row, firstRows[entry - 1]))) {
                return entry;
            }
            slot = (slot + 1) & (table.length - 1);
        }
        int entry = add(slot, row);
        entries[entry * ENTRY + HEAD] = head;
        entries[entry * ENTRY + TAIL] = tail;
        entries[entry * ENTRY + OLD_NUMBER] = oldNumber;
        return entry;
    }

    private boolean hasSameText(int row, int other) {
        byte[] bytes = text.bytes();
        return Arrays.equals(bytes, text.start(row), text.end(row), bytes, text.start(other), text.end(other));
    }

    private static long head(long word, int length) {
        return word & HEAD_MASKS[length & SHORT];
    }

    private static long tail(long word, int length) {
        return (word & TAIL_MASKS[length & SHORT]) | (long) length << LENGTH_SHIFT;
    }

    /** Returns a hash whose highest bits are its best. */
    private static long hash(long first, long second, int number) {
        return (HashedKeys.fold(first ^ (number + 1) * HashedKeys.SEED) ^ second) * HashedKeys.MIXER;
    }

    private long difference(int entry, long head, long tail, int oldNumber) {
        int at = entry * ENTRY;
        return (entries[at + HEAD] ^ head) | (entries[at + TAIL] ^ tail) | (entries[at + OLD_NUMBER] ^ oldNumber);
    }
}

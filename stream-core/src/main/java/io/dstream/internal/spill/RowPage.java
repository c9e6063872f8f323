package io.dstream.internal.spill;

import io.dstream.ResourceException;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.row.RowFormat;
import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * Rows as records, end to end. A record is a word with its length in bytes, its key's length in words and a mark, then the
 * {@link KeyEncoder key}, then the other values as {@link RowFormat} spells them.
 */
public final class RowPage {
    public static final int HEADER_BYTES = Long.BYTES;

    /** What follows the last record, so that whole words can be read and written anywhere in it. */
    public static final int SLACK = 2 * Long.BYTES;

    static final int MAX_RECORD_BYTES = 1 << 30;

    private static final int CACHE_LINE = 64;

    public byte[] bytes = {};
    public int used;

    public static long header(int length, int keyWords) {
        return (long) keyWords << Integer.SIZE | length;
    }

    public static int length(byte[] bytes, int record) {
        return (int) Words.read(bytes, record);
    }

    public static int keyWords(byte[] bytes, int record) {
        return (int) (Words.read(bytes, record) >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    /** Compares the keys of two records. As no key starts another, the length of one will do. */
    public static int compareKeys(byte[] bytes, int record, byte[] otherBytes, int other) {
        for (int index = 0, words = keyWords(bytes, record); index < words; index++) {
            long word = keyWord(bytes, record, index);
            long otherWord = keyWord(otherBytes, other, index);
            if (word != otherWord) {
                return word < otherWord ? -1 : 1;
            }
        }
        return 0;
    }

    /** Returns where the values of a record start. */
    public static int values(byte[] bytes, int record) {
        return record + HEADER_BYTES + Long.BYTES * keyWords(bytes, record);
    }

    public static void mark(byte[] bytes, int record) {
        bytes[record + HEADER_BYTES - 1] |= Byte.MIN_VALUE;
    }

    public static boolean isMarked(byte[] bytes, int record) {
        return bytes[record + HEADER_BYTES - 1] < 0;
    }

    /** Tells whether a record lies wholly before a position. */
    public static boolean isWhole(byte[] bytes, int record, int end) {
        return end - record >= HEADER_BYTES && end - record >= length(bytes, record);
    }

    public static long keyWord(byte[] bytes, int record, int index) {
        return Words.read(bytes, record + HEADER_BYTES + index * Long.BYTES);
    }

    /** Reads from the two cache lines up to a position, which is how Java prefetches. */
    public static int touch(byte[] bytes, int position) {
        return bytes[position] + bytes[Math.max(position - CACHE_LINE, 0)];
    }

    /** Makes room for more bytes, growing by doubling as far as the size that such pages usually end at. */
    public void reserve(long more, int usualBytes) {
        long needed = used + more + SLACK;
        if (needed > bytes.length) {
            if (more > MAX_RECORD_BYTES) {
                throw new ResourceException(
                        "A row that is sorted or spilled must take at most 1 GiB. Drop its largest column.");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(2L * bytes.length, usualBytes + SLACK)));
        }
    }

    /** Appends a copy of some records, for which there must be room. */
    public void append(byte[] from, int start, int length) {
        System.arraycopy(from, start, bytes, used, length);
        used += length;
    }

    public void clear() {
        used = 0;
    }
}

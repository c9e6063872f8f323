package io.dstream.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Handles bytes eight at a time, as little-endian words: the first byte is the lowest. */
public final class Words {
    /** The top bit of each byte. */
    public static final long HIGH_BITS = 0x8080808080808080L;

    /** The bytes that {@link #copy} may overwrite, however few it is asked to copy. */
    public static final int COPY_ROOM = 3 * Long.BYTES;

    static final long ZERO_DIGITS = 0x3030303030303030L;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long TOP_BITS_TO_TOP_BYTE = 0x0002040810204081L;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public static final long FALSE = of("false");
    public static final long TRUE = of("true");

    private Words() {}

    /** Returns up to eight ASCII characters as a word that is padded with zeros. */
    public static long of(String ascii) {
        return readPadded(ascii.getBytes(StandardCharsets.US_ASCII), 0);
    }

    /** Returns the eight bytes that start at a position. */
    public static long read(byte[] bytes, int position) {
        return (long) WORD.get(bytes, position);
    }

    /** Does the same, with zeros beyond the end of the array. */
    public static long readPadded(byte[] bytes, int position) {
        if (position <= bytes.length - Long.BYTES) {
            return read(bytes, position);
        }
        long word = 0;
        for (int at = bytes.length - 1; at >= position; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return word;
    }

    /** Returns so many bytes, or eight if it is more, as a word that is padded with zeros. */
    public static long readFirst(byte[] bytes, int position, int length) {
        int halfBits = 4 * Math.min(length, Long.BYTES);
        // Two shifts, since one by 64 bits would do nothing.
        return readPadded(bytes, position) & ~(-1L << halfBits << halfBits);
    }

    /** Overwrites the eight bytes that start at a position. */
    public static void write(byte[] bytes, int position, long word) {
        WORD.set(bytes, position, word);
    }

    /** Copies bytes. Short runs go as three words, which is faster than finding out how long they are. */
    public static void copy(byte[] from, int start, byte[] to, int position, int length) {
        if (length <= COPY_ROOM && start <= from.length - COPY_ROOM) {
            write(to, position, read(from, start));
            write(to, position + Long.BYTES, read(from, start + Long.BYTES));
            write(to, position + 2 * Long.BYTES, read(from, start + 2 * Long.BYTES));
        } else {
            System.arraycopy(from, start, to, position, length);
        }
    }

    /** Returns a word that holds a byte eight times. */
    public static long repeat(int value) {
        return (value & 0xFF) * LOW_BITS;
    }

    /** Returns the text {@code false} for 0 and {@code true} for 1, as a word. Bools are too irregular to branch on. */
    public static long ofBool(int value) {
        return FALSE ^ ((FALSE ^ TRUE) & -value);
    }

    /** Sets the top bit of the first byte in which two words agree. Later bytes may be marked falsely. */
    public static long firstMatch(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** Sets the top bit of each byte in which two words agree. */
    public static long allMatches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** Returns a bit for each of the 64 bytes from a position on, the lowest for the first, that is the one in a repeated pattern. */
    public static long matchesIn64(byte[] bytes, int position, long pattern) {
        long matches = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            matches |= gatherTopBits(allMatches(read(bytes, position + offset), pattern)) << offset;
        }
        return matches;
    }

    /** Does the same for the bytes that start a UTF-8 character beyond ASCII. */
    public static long leadsIn64(byte[] bytes, int position) {
        long leads = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            long word = read(bytes, position + offset);
            leads |= gatherTopBits(word & (word << 1) & HIGH_BITS) << offset;
        }
        return leads;
    }

    private static long gatherTopBits(long topBits) {
        return (topBits * TOP_BITS_TO_TOP_BYTE) >>> (Long.SIZE - Byte.SIZE);
    }

    /** Returns the first position of a byte in a range, or the end of the range. */
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = repeat(wanted);
        int position = from;
        // Words may reach past the range, which spares short text a loop of unpredictable length.
        for (; position < to && position <= bytes.length - Long.BYTES; position += Long.BYTES) {
            long match = firstMatch(read(bytes, position), pattern);
            if (match != 0 || to - position <= Long.BYTES) {
                return Math.min(position + (Long.numberOfTrailingZeros(match) >>> 3), to);
            }
        }
        while (position < to && bytes[position] != wanted) {
            position++;
        }
        return position;
    }

    /** Returns the last position of a byte in a range, or the position before the range. */
    public static int lastIndexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = repeat(wanted);
        int end = to;
        while (end - Long.BYTES >= from && firstMatch(read(bytes, end - Long.BYTES), pattern) == 0) {
            end -= Long.BYTES;
        }
        while (end > from && bytes[end - 1] != wanted) {
            end--;
        }
        return end - 1;
    }

    /** Tells whether a range spells a word, which is given in lower case, in any ASCII letter case. */
    public static boolean spells(byte[] bytes, int start, int end, String word) {
        if (end - start != word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            int letter = bytes[start + i];
            if ((letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}

package io.dstream.transforms.internal.function.expr;

import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;

/** Works on ranges of valid UTF-8 without making strings of them. */
public final class Utf8Ranges {
    private Utf8Ranges() {}

    static String decode(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    /** Returns the first eight bytes, padded with zeros, as a long that orders as they do. */
    public static long orderPrefix(byte[] bytes, int start, int end) {
        return Long.reverseBytes(Words.readFirst(bytes, start, end - start)) ^ Long.MIN_VALUE;
    }

    /** Returns -1, 0 or 1 by the order of code points. */
    public static int compare(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int leftLength = leftEnd - leftStart;
        int rightLength = rightEnd - rightStart;
        int same = 0;
        while (same + Long.BYTES < Math.min(leftLength, rightLength)
                && Words.read(left, leftStart + same) == Words.read(right, rightStart + same)) {
            same += Long.BYTES;
        }
        int byPrefix = ExactNumbers.compare(
                orderPrefix(left, leftStart + same, leftEnd), orderPrefix(right, rightStart + same, rightEnd));
        return Integer.signum(2 * byPrefix + Integer.signum(leftLength - rightLength));
    }

    public static int codePointCount(byte[] bytes, int start, int end) {
        int count = end - start;
        int position = start;
        for (; end - position > Long.BYTES; position += Long.BYTES) {
            count -= continuationsIn(Words.read(bytes, position));
        }
        return count - continuationsIn(Words.readFirst(bytes, position, end - position));
    }

    private static int continuationsIn(long word) {
        return Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
    }

    /** Returns the bytes that the code point at a position takes. */
    public static int lengthAt(byte[] bytes, int position) {
        return Math.max(Integer.numberOfLeadingZeros(~(bytes[position] << 24)), 1);
    }

    /** Returns the code point at a position, reading nothing from the end on. */
    public static int codePointAt(byte[] bytes, int position, int end) {
        int codePoint = bytes[position];
        if (codePoint < 0) {
            int length = lengthAt(bytes, position);
            codePoint &= 0x7F >> length;
            for (int next = position + 1; next < Math.min(position + length, end); next++) {
                codePoint = (codePoint << 6) | (bytes[next] & 0x3F);
            }
        }
        return codePoint;
    }

    /** Returns the position after some code points, or the end if there are fewer. */
    public static int skip(byte[] bytes, int start, int end, long codePoints) {
        if (codePoints >= end - start) {
            return end;
        }
        int position = start;
        for (int left = (int) Math.max(codePoints, 0); left > 0 && position < end; ) {
            int step = Math.min(left, Long.BYTES);
            boolean isAscii = (Words.readFirst(bytes, position, step) & Words.HIGH_BITS) == 0;
            position += isAscii ? step : lengthAt(bytes, position);
            left -= isAscii ? step : 1;
        }
        return Math.min(position, end);
    }

    /** Returns where the last code point starts, or the end of an empty range. */
    public static int skipBack(byte[] bytes, int start, int end) {
        int position = Math.max(end - 1, start);
        while (position > start && isContinuation(bytes[position])) {
            position--;
        }
        return position;
    }

    /** Returns the position after any white space at the start. */
    public static int trimStart(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && bytes[position] <= ' ' && isSpace(codePointAt(bytes, position, end))) {
            position = skip(bytes, position, end, 1);
        }
        return position;
    }

    /** Returns the position before any white space at the end. */
    public static int trimEnd(byte[] bytes, int start, int end) {
        int kept = end;
        while (kept > start && bytes[kept - 1] <= ' ') {
            int last = skipBack(bytes, start, kept);
            if (!isSpace(codePointAt(bytes, last, kept))) {
                break;
            }
            kept = last;
        }
        return kept;
    }

    public static boolean isSpace(int codePoint) {
        return (codePoint <= ' ' || codePoint > '~')
                && (Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint));
    }

    /** Returns where the text of a row first occurs in a range, or -1. */
    public static int indexOf(byte[] bytes, int start, int end, ValueVector wanted, int row) {
        return indexOf(bytes, start, end, wanted.bytes(), wanted.start(row), wanted.length(row));
    }

    /** Does the same for so many bytes of another array. It tries eight places at a time, by the first and the last of those. */
    public static int indexOf(byte[] bytes, int start, int end, byte[] wanted, int from, int length) {
        if (length == 0) {
            return start;
        }
        long first = Words.repeat(wanted[from]);
        long last = Words.repeat(wanted[from + length - 1]);
        int limit = end - length + 1;
        for (int position = start; position < limit; position += Long.BYTES) {
            long difference = (Words.readPadded(bytes, position) ^ first)
                    | (Words.readPadded(bytes, position + length - 1) ^ last);
            for (long places = Words.firstMatch(difference, 0); places != 0; places &= places - 1) {
                int place = position + (Long.numberOfTrailingZeros(places) >>> 3);
                if (place < limit && occursAt(bytes, place, wanted, from, length)) {
                    return place;
                }
            }
        }
        return -1;
    }

    /** Tells whether the text of a row, for which there is room, stands at a position. */
    public static boolean occursAt(byte[] bytes, int position, ValueVector wanted, int row) {
        return occursAt(bytes, position, wanted.bytes(), wanted.start(row), wanted.length(row));
    }

    /** Does the same for so many bytes of another array. */
    public static boolean occursAt(byte[] bytes, int position, byte[] wanted, int start, int length) {
        int offset = 0;
        while (offset < length
                && Words.readFirst(bytes, position + offset, length - offset)
                        == Words.readFirst(wanted, start + offset, length - offset)) {
            offset += Long.BYTES;
        }
        return offset >= length;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}

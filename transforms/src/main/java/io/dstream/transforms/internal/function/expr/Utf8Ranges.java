package io.dstream.transforms.internal.function.expr;

import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Works on ranges of valid UTF-8 without making strings of them. */
public final class Utf8Ranges {
    private Utf8Ranges() {}

    static String decode(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    /** Returns the first eight bytes, padded with zeros, as a long that orders as they do. */
    public static long orderPrefix(byte[] bytes, int start, int end) {
        int length = Math.min(end - start, Long.BYTES);
        // Two shifts, since one by 64 bits would do nothing.
        long word = Words.readPadded(bytes, start) & ~(-1L << (4 * length) << (4 * length));
        return Long.reverseBytes(word) ^ Long.MIN_VALUE;
    }

    /** Returns -1, 0 or 1 by the order of code points. */
    public static int compare(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int leftLength = leftEnd - leftStart;
        int rightLength = rightEnd - rightStart;
        if (leftLength > Long.BYTES && rightLength > Long.BYTES) {
            return Integer.signum(Arrays.compareUnsigned(left, leftStart, leftEnd, right, rightStart, rightEnd));
        }
        int byPrefix =
                ExactNumbers.compare(orderPrefix(left, leftStart, leftEnd), orderPrefix(right, rightStart, rightEnd));
        return Integer.signum(2 * byPrefix + Integer.signum(leftLength - rightLength));
    }

    public static int codePointCount(byte[] bytes, int start, int end) {
        int count = 0;
        for (int position = start; position < end; position++) {
            count += isContinuation(bytes[position]) ? 0 : 1;
        }
        return count;
    }

    /** Returns the position after some code points, or the end if there are fewer. */
    public static int skip(byte[] bytes, int start, int end, long codePoints) {
        int position = start;
        for (long left = codePoints; left > 0 && position < end; left--) {
            do {
                position++;
            } while (position < end && isContinuation(bytes[position]));
        }
        return position;
    }

    /** Returns the position after any white space at the start. */
    public static int trimStart(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && isSpace(bytes, position, end)) {
            position = skip(bytes, position, end, 1);
        }
        return position;
    }

    /** Returns the position before any white space at the end. */
    public static int trimEnd(byte[] bytes, int start, int end) {
        int kept = end;
        for (int position = end - 1; position >= start; position--) {
            if (!isContinuation(bytes[position])) {
                if (!isSpace(bytes, position, kept)) {
                    break;
                }
                kept = position;
            }
        }
        return kept;
    }

    private static boolean isSpace(byte[] bytes, int start, int end) {
        int codePoint = bytes[start];
        if (codePoint < 0) {
            int length = skip(bytes, start, end, 1) - start;
            codePoint &= 0x7F >> length;
            for (int index = 1; index < length; index++) {
                codePoint = (codePoint << 6) | (bytes[start + index] & 0x3F);
            }
        }
        return Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint);
    }

    /** Returns where the text of a row first occurs in a range, or -1. */
    public static int indexOf(byte[] bytes, int start, int end, ValueVector wanted, int row) {
        int length = wanted.length(row);
        if (length == 0) {
            return start;
        }
        byte first = wanted.bytes()[wanted.start(row)];
        int limit = end - length + 1;
        for (int position = start; position < limit; position++) {
            position = Words.indexOf(bytes, position, limit, first);
            if (position < limit && occursAt(bytes, position, wanted, row)) {
                return position;
            }
        }
        return -1;
    }

    /** Tells whether the text of a row, for which there is room, stands at a position. */
    public static boolean occursAt(byte[] bytes, int position, ValueVector wanted, int row) {
        return Arrays.equals(
                bytes, position, position + wanted.length(row), wanted.bytes(), wanted.start(row), wanted.end(row));
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}

package io.dstream.internal.text;

import java.util.HexFormat;

/** Bytes as text, the way PostgreSQL spells them: {@code \x} and two hexadecimal digits for each. */
public final class Hex {
    /** The length of the {@code \x}. */
    public static final int PREFIX_LENGTH = 2;

    private static final HexFormat LOWER_CASE = HexFormat.of();

    private Hex() {}

    /** Tells whether a range starts with {@code \x}. */
    public static boolean hasPrefix(byte[] text, int start, int end) {
        return end - start >= PREFIX_LENGTH && text[start] == '\\' && text[start + 1] == 'x';
    }

    /** Tells whether a range is nothing but pairs of digits, in either letter case. */
    public static boolean isDigitPairs(byte[] text, int start, int end) {
        int position = start;
        while (position < end && HexFormat.isHexDigit(text[position])) {
            position++;
        }
        return position == end && (end - start) % 2 == 0;
    }

    /** Writes the bytes that pairs of digits stand for, and returns the position after them. */
    public static int decode(byte[] text, int start, int end, byte[] out, int position) {
        int next = position;
        for (int pair = start; pair < end; pair += 2) {
            out[next++] = (byte) ((HexFormat.fromHexDigit(text[pair]) << 4) | HexFormat.fromHexDigit(text[pair + 1]));
        }
        return next;
    }

    /** Writes the digits of a range of bytes, with no prefix, and returns the position after them. */
    public static int encode(byte[] bytes, int start, int end, byte[] out, int position) {
        int next = position;
        for (int index = start; index < end; index++) {
            out[next++] = (byte) LOWER_CASE.toHighHexDigit(bytes[index]);
            out[next++] = (byte) LOWER_CASE.toLowHexDigit(bytes[index]);
        }
        return next;
    }
}

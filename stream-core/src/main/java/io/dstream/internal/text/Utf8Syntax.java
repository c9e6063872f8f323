package io.dstream.internal.text;

/** Checks UTF-8 where it lies. The JDK can only decode it, which takes longer than parsing the CSV around it. */
public final class Utf8Syntax {
    private static final int LAST_PLANE = 16;

    private Utf8Syntax() {}

    /** Returns the position of the first bytes in a range that are not UTF-8, or the end of the range. */
    public static int firstInvalid(byte[] bytes, int start, int end) {
        int position = nextBeyondAscii(bytes, start, end);
        if (end - position >= Utf8Automaton.STRETCH) {
            position = nextBeyondAscii(bytes, Utf8Automaton.skipValid(bytes, position, end), end);
        }
        while (position < end) {
            int length = characterLength((int) Words.readPadded(bytes, position));
            if (length == 0 || length > end - position) {
                return position;
            }
            position = nextBeyondAscii(bytes, position + length, end);
        }
        return end;
    }

    public static boolean isAscii(byte[] bytes, int start, int end) {
        return nextBeyondAscii(bytes, start, end) >= end;
    }

    private static int nextBeyondAscii(byte[] bytes, int start, int end) {
        int lastPair = end - 2 * Long.BYTES;
        int position = start;
        while (position <= lastPair
                && ((Words.read(bytes, position) | Words.read(bytes, position + Long.BYTES)) & Words.HIGH_BITS) == 0) {
            position += 2 * Long.BYTES;
        }
        for (; position < end; position += Long.BYTES) {
            long high = Words.readPadded(bytes, position) & Words.HIGH_BITS;
            if (high != 0) {
                return position + (Long.numberOfTrailingZeros(high) >>> 3);
            }
        }
        return end;
    }

    /** Takes four bytes, the first lowest, and returns zero for one that is cut short, overlong or no character. */
    private static int characterLength(int four) {
        if ((four & 0xC0E0) == 0x80C0) {
            return (four & 0x1E) == 0 ? 0 : 2;
        }
        if ((four & 0xC0C0F0) == 0x8080E0) {
            int highestBits = four & 0x200F;
            boolean isSurrogate = highestBits == 0x200D;
            return highestBits == 0 || isSurrogate ? 0 : 3;
        }
        int plane = (four & 7) << 2 | (four >>> 12 & 3);
        return (four & 0xC0C0C0F8) == 0x808080F0 && plane > 0 && plane <= LAST_PLANE ? 4 : 0;
    }
}

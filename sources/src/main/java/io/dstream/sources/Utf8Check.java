package io.dstream.sources;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Finds bytes that are not UTF-8, many strings at a time. */
public final class Utf8Check {
    private Utf8Check() {}

    /** Tells whether all the appended strings of a buffer are UTF-8, those in null rows included. */
    public static boolean passes(StringColumnBuffer buffer) {
        StringColumn text = buffer.column();
        int length = buffer.position();
        return isAscii(text.bytes(), length)
                || (firstInvalid(text.bytes(), 0, length) == length && splitsNoCharacter(text));
    }

    private static boolean isAscii(byte[] bytes, int length) {
        long all = 0;
        int position = 0;
        for (; position + Long.BYTES <= length; position += Long.BYTES) {
            all |= Words.read(bytes, position);
        }
        for (; position < length; position++) {
            all |= bytes[position];
        }
        return (all & Words.HIGH_BITS) == 0;
    }

    /** Returns the position of the first bytes in a range that are not UTF-8, or the end of the range. */
    public static int firstInvalid(byte[] bytes, int start, int end) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start);
        // The decoder is fastest up to its first character beyond ASCII, so short stretches beat long ones.
        CharBuffer out = CharBuffer.allocate(256);
        CoderResult result;
        do {
            result = decoder.decode(in, out.clear(), true);
        } while (result.isOverflow());
        return in.position();
    }

    private static boolean splitsNoCharacter(StringColumn text) {
        for (int row = 0; row < text.size(); row++) {
            if (text.start(row) < text.end(row) && (text.bytes()[text.start(row)] & 0xC0) == 0x80) {
                return false;
            }
        }
        return true;
    }
}

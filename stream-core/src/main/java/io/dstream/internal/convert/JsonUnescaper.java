package io.dstream.internal.convert;

import io.dstream.internal.Scratch;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.Words;
import java.util.HexFormat;

/** Replaces the escapes of JSON strings by the UTF-8 that they stand for. */
final class JsonUnescaper {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int CODE_ESCAPE = "\\u0000".length();

    /** The latest result, which {@link PlainNumbers#SLACK} follows. */
    byte[] text = {};

    /** Returns the length of the escape that starts at a backslash, or 0 if there is no such escape. */
    static int lengthOfEscape(byte[] bytes, int backslash) {
        if (bytes[backslash + 1] == 'u') {
            return Hex.isDigitPairs(bytes, backslash + 2, backslash + CODE_ESCAPE) ? CODE_ESCAPE : 0;
        }
        return ESCAPES.indexOf(bytes[backslash + 1]) < 0 ? 0 : 2;
    }

    /** Takes the content of a string whose escapes are well formed, and returns the length of the result. */
    int unescape(byte[] bytes, int start, int end, JsonTokens reader) {
        int room = end - start + Words.COPY_ROOM;
        text = Scratch.atLeast(text, room);
        int length = 0;
        for (int at = start; at < end; ) {
            int backslash = Words.indexOf(bytes, at, end, (byte) '\\');
            Words.copy(bytes, at, text, length, backslash - at);
            length += backslash - at;
            at = backslash;
            if (at < end && bytes[at + 1] == 'u') {
                int codePoint = codePointAt(bytes, at, reader);
                length = encode(codePoint, length);
                at += CODE_ESCAPE * Character.charCount(codePoint);
            } else if (at < end) {
                text[length++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(bytes[at + 1]));
                at += 2;
            }
        }
        return length;
    }

    private static int codePointAt(byte[] bytes, int backslash, JsonTokens reader) {
        char first = charAt(bytes, backslash);
        if (!Character.isSurrogate(first)) {
            return first;
        }
        int next = backslash + CODE_ESCAPE;
        char second = bytes[next] == '\\' && bytes[next + 1] == 'u' ? charAt(bytes, next) : 0;
        if (!Character.isSurrogatePair(first, second)) {
            throw reader.loneSurrogate(first);
        }
        return Character.toCodePoint(first, second);
    }

    private static char charAt(byte[] bytes, int backslash) {
        int code = 0;
        for (int at = backslash + 2; at < backslash + CODE_ESCAPE; at++) {
            code = code << 4 | HexFormat.fromHexDigit(bytes[at]);
        }
        return (char) code;
    }

    /** Writes a character, and returns the position after it. */
    private int encode(int codePoint, int position) {
        int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        text[position] = (byte) (more == 0 ? codePoint : (0xFF80 >> more) | (codePoint >> (6 * more)));
        for (int index = 1; index <= more; index++) {
            text[position + index] = (byte) (0x80 | ((codePoint >> (6 * (more - index))) & 0x3F));
        }
        return position + more + 1;
    }
}

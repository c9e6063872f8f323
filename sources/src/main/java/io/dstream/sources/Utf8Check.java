package io.dstream.sources.parquet;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Checks a whole buffer of appended strings at once. */
final class Utf8Check {
    private Utf8Check() {}

    static boolean passes(StringColumnBuffer buffer) {
        StringColumn text = buffer.column();
        int length = buffer.position();
        return isAscii(text.bytes(), length) || (decodes(text.bytes(), length) && splitsNoCharacter(text));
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

    private static boolean decodes(byte[] bytes, int length) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
        CharBuffer out = CharBuffer.allocate(1 << 11);
        CoderResult result;
        do {
            result = decoder.decode(in, out.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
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

package io.dstream.sources.internal.io;

import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * An input as UTF-8.
 *
 * @param stream the text, without a byte order mark
 * @param encoding what the input was in
 * @param markLength the bytes of the byte order mark
 */
public record DecodedText(InputStream stream, Charset encoding, int markLength) implements AutoCloseable {
    /** A noncharacter takes the place of bad bytes, so that the error can come later, with the line. */
    private static final String UNDECODABLE = "\uFFFF";

    // Commons IO's stream for these marks loads sixty classes, which every run would wait for.
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int LONGEST_MARK = 3;
    private static final List<Charset> MARKED =
            List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE);

    /** Takes over a stream. Bytes that are replaced are found later by {@link #firstInvalid}. */
    public static DecodedText open(InputStream stored, Charset declared, CodingErrorAction onBadBytes)
            throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(stored, LONGEST_MARK);
        Charset encoding = declared;
        int markLength = 0;
        try {
            byte[] start = bytes.readNBytes(LONGEST_MARK);
            for (Charset marked : MARKED) {
                byte[] mark = BYTE_ORDER_MARK.getBytes(marked);
                if (Arrays.equals(mark, 0, mark.length, start, 0, Math.min(mark.length, start.length))) {
                    encoding = marked;
                    markLength = mark.length;
                }
            }
            bytes.unread(start, markLength, start.length - markLength);
        } catch (IOException failure) {
            closeQuietly(bytes);
            throw failure;
        }
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return new DecodedText(bytes, encoding, markLength);
        }
        CharsetDecoder decoder = encoding.newDecoder()
                .onMalformedInput(onBadBytes)
                .onUnmappableCharacter(onBadBytes)
                .replaceWith(UNDECODABLE);
        InputStream utf8 = ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes, decoder))
                .setCharset(StandardCharsets.UTF_8)
                .get();
        return new DecodedText(utf8, encoding, markLength);
    }

    /** Returns the position of the first bytes in a range that were not valid in the encoding, or the end of the range. */
    public static int firstInvalid(byte[] bytes, int start, int end, Charset encoding) {
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return Utf8Syntax.firstInvalid(bytes, start, end);
        }
        int position = Words.indexOf(bytes, start, end, (byte) 0xEF);
        while (position < end && (bytes[position + 1] != (byte) 0xBF || bytes[position + 2] != (byte) 0xBF)) {
            position = Words.indexOf(bytes, position + 1, end, (byte) 0xEF);
        }
        return position;
    }

    @Override
    public void close() {
        closeQuietly(stream);
    }

    private static void closeQuietly(InputStream stream) {
        try {
            stream.close();
        } catch (IOException ignored) {
            // A failure to close what was only read loses nothing.
        }
    }
}

package io.dstream.sources.internal.io;

import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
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

    /** Takes over a stream. Bytes that are replaced are found later by {@link #firstInvalid}. */
    public static DecodedText open(InputStream stored, Charset declared, CodingErrorAction onBadBytes)
            throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(stored)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset encoding;
        int markLength;
        try {
            encoding = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : declared;
            markLength = bytes.hasBOM() ? bytes.getBOM().length() : 0;
        } catch (IOException failure) {
            IOUtils.closeQuietly(bytes);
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

    /** A failure to close what was only read loses nothing. */
    @Override
    public void close() {
        IOUtils.closeQuietly(stream);
    }
}

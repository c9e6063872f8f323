package io.dstream.sources.internal.io;

import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/**
 * The characters of a reader as UTF-8, which leaves it open. Unlike that of Commons IO, it gives what it has before it reads on, so
 * that no bytes wait for a slow reader or are lost if that is interrupted.
 */
final class EncodedReader extends BulkInputStream {
    private static final int CHARACTERS = 1 << 14;
    private static final int MOST_BYTES_PER_CHARACTER = 3;

    private final Reader reader;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private final CharBuffer characters = CharBuffer.allocate(CHARACTERS);
    private final ByteBuffer encoded =
            ByteBuffer.allocate(CHARACTERS * MOST_BYTES_PER_CHARACTER).flip();
    private boolean ended;

    EncodedReader(Reader reader) {
        this.reader = reader;
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        while (!encoded.hasRemaining()) {
            if (ended) {
                return -1;
            }
            ended = reader.read(characters) < 0;
            if (encoder.encode(characters.flip(), encoded.clear(), ended).isError()) {
                throw new IOException("its text holds half of a surrogate pair");
            }
            characters.compact();
            encoded.flip();
        }
        int count = Math.min(length, encoded.remaining());
        encoded.get(bytes, start, count);
        return count;
    }
}

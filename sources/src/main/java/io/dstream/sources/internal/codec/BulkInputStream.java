package io.dstream.sources.internal.codec;

import java.io.IOException;
import java.io.InputStream;

/** A stream that reads ranges of bytes, of which a single byte is just the shortest. */
public abstract class BulkInputStream extends InputStream {
    /** Reads at least one of the bytes asked for and returns how many, or returns -1 at the end. */
    protected abstract int readSome(byte[] bytes, int start, int length) throws IOException;

    @Override
    public final int read(byte[] bytes, int start, int length) throws IOException {
        return length == 0 ? 0 : readSome(bytes, start, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}

package io.dstream.sources.internal.codec;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that are read by position. A failure to read them is one of our own exceptions, and names the file. */
public interface ByteSource {
    /** Fills a range of an array with the bytes from a position. */
    void read(long position, byte[] into, int start, int length);

    /** Returns some of the bytes as a stream, which needs no closing. */
    default InputStream stream(long first, long count) {
        return new BulkInputStream() {
            private long done;

            @Override
            protected int readSome(byte[] into, int start, int length) throws IOException {
                int some = Math.min(length, available());
                if (some == 0) {
                    return -1;
                }
                ByteSource.this.read(first + done, into, start, some);
                done += some;
                return some;
            }

            /** Exact, since that is how a gzip stream learns of a further member. */
            @Override
            public int available() {
                return (int) Math.min(count - done, Integer.MAX_VALUE);
            }
        };
    }
}

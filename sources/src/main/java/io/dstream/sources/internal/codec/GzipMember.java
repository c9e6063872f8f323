package io.dstream.sources.internal.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Reads one member of gzip from a stream that supports marks, and nothing beyond it. The JDK's reader ignores damage after a
 * member, and that of commons-compress feeds zlib so little at a time that it is a sixth slower.
 */
final class GzipMember extends BulkInputStream {
    private static final int FIRST_READ = 1 << 12;
    private static final int LONGEST_READ = 1 << 16;

    private final InputStream in;
    private final CRC32 checksum = new CRC32();
    private final Inflater inflater;
    private byte[] stored = new byte[FIRST_READ];
    private int storedLength;
    private boolean hasEnded;

    GzipMember(InputStream in) throws IOException {
        this.in = in;
        // This reads just the header.
        new GZIPInputStream(CloseShieldInputStream.wrap(in), 1).close();
        this.inflater = new Inflater(/* nowrap= */ true);
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        int count = 0;
        while (count == 0 && !hasEnded) {
            try {
                count = inflater.inflate(bytes, start, length);
            } catch (DataFormatException malformed) {
                throw damaged();
            }
            checksum.update(bytes, start, count);
            if (inflater.finished()) {
                readTrailer();
            } else if (count == 0) {
                feed();
            }
        }
        return count == 0 ? -1 : count;
    }

    private void feed() throws IOException {
        if (storedLength == stored.length && stored.length < LONGEST_READ) {
            stored = new byte[4 * stored.length];
        }
        in.mark(stored.length);
        storedLength = in.read(stored);
        if (storedLength < 0) {
            throw new EOFException("it is cut off");
        }
        inflater.setInput(stored, 0, storedLength);
    }

    private void readTrailer() throws IOException {
        hasEnded = true;
        in.reset();
        in.skipNBytes(storedLength - inflater.getRemaining());
        if (EndianUtils.readSwappedInteger(in) != (int) checksum.getValue()
                || EndianUtils.readSwappedInteger(in) != (int) inflater.getBytesWritten()) {
            throw damaged();
        }
    }

    private static IOException damaged() {
        return new IOException("it is damaged, or not gzip");
    }

    @Override
    public void close() {
        inflater.end();
    }
}

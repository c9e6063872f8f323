package io.dstream.sources.bcols.internal;

import io.dstream.sources.internal.codec.BulkInputStream;
import io.dstream.sources.internal.codec.SnappyBlock;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Reads framed Snappy. The stream of snappy-java takes, and keeps, as much native memory as a damaged length says. */
final class SnappyFrames extends BulkInputStream {
    private static final int COMPRESSED = 0;
    private static final int STORED = 1;
    private static final int FIRST_SKIPPABLE = 0x80;
    private static final int IDENTIFIER = 0xFF;
    private static final byte[] MAGIC = "sNaPpY".getBytes(StandardCharsets.US_ASCII);
    private static final int MAX_PLAIN = 1 << 16;
    private static final int MAX_FRAME = 2 * MAX_PLAIN;
    private static final int CHECKSUM_MASK = 0xA282EAD8;
    private static final String DAMAGED = "it is damaged, or not framed Snappy";

    private final InputStream in;
    private ByteBuffer plain = ByteBuffer.allocate(0);
    private boolean isIdentified;

    SnappyFrames(InputStream in) {
        this.in = in;
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, plain.remaining());
        plain.get(bytes, start, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        while (!plain.hasRemaining()) {
            int kind = in.read();
            if (kind < 0) {
                return false;
            }
            readFrame(kind, firstInt(Arrays.copyOf(next(3), Integer.BYTES)));
        }
        return true;
    }

    private void readFrame(int kind, int length) throws IOException {
        require(isIdentified || kind == IDENTIFIER);
        if (kind == IDENTIFIER) {
            require(length == MAGIC.length && Arrays.equals(next(length), MAGIC));
            isIdentified = true;
        } else if (kind >= FIRST_SKIPPABLE) {
            in.skipNBytes(length);
        } else {
            require((kind == COMPRESSED || kind == STORED) && length >= Integer.BYTES && length <= MAX_FRAME);
            int expected = firstInt(next(Integer.BYTES));
            byte[] frame = next(length - Integer.BYTES);
            plain = kind == STORED ? ByteBuffer.wrap(frame) : expand(frame);
            CRC32C checksum = new CRC32C();
            checksum.update(plain.array(), 0, plain.limit());
            require(Integer.rotateRight((int) checksum.getValue(), 15) + CHECKSUM_MASK == expected);
        }
    }

    private static ByteBuffer expand(byte[] frame) throws IOException {
        byte[] bytes = new byte[MAX_PLAIN];
        try {
            return ByteBuffer.wrap(bytes, 0, SnappyBlock.decompress(frame, 0, frame.length, bytes, MAX_PLAIN));
        } catch (IOException malformed) {
            throw new IOException(DAMAGED, malformed);
        }
    }

    private byte[] next(int length) throws IOException {
        byte[] bytes = new byte[length];
        if (in.readNBytes(bytes, 0, length) < length) {
            throw new EOFException();
        }
        return bytes;
    }

    private static int firstInt(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    private static void require(boolean isSound) throws IOException {
        if (!isSound) {
            throw new IOException(DAMAGED);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

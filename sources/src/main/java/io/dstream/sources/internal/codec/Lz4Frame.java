package io.dstream.sources.internal.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.StreamingXXHash32;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.IOUtils;

/**
 * Reads one frame of lz4 with the block decoder of lz4-java. That library's own reader refuses linked blocks, which pyarrow
 * writes, and the reader of commons-compress is many times slower.
 */
public final class Lz4Frame extends BulkInputStream {
    private static final int MAGIC = 0x184D2204;
    private static final int SKIPPABLE_MAGIC = 0x184D2A50;
    private static final int VERSION_AND_DICTIONARY = 0xC3;
    private static final int VERSION_1 = 0x40;
    private static final int INDEPENDENT_BLOCKS = 0x20;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;

    /** The farthest that a match reaches back. */
    private static final int WINDOW = 1 << 16;

    /** A token counts literals up to this, and further bytes count the rest. */
    private static final int LITERALS_IN_TOKEN = 15;

    private static final int FULL_BYTE = 0xFF;

    private final InputStream in;
    private final StreamingXXHash32 content = XXHashFactory.safeInstance().newStreamingHash32(0);
    private int flags;
    private int largestBlock;
    private boolean hasEnded;
    private byte[] stored = {};
    private byte[] joined = {};
    private byte[] plain = {};
    private int position;
    private int limit;

    public Lz4Frame(InputStream in) throws IOException {
        this.in = in;
        int magic = readInt();
        if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
            in.skipNBytes(Integer.toUnsignedLong(readInt()));
            hasEnded = true;
            return;
        }
        require(magic == MAGIC);
        byte[] descriptor = new byte[2 + Long.BYTES + 1];
        IOUtils.readFully(in, descriptor, 0, 2);
        flags = descriptor[0];
        int length = has(CONTENT_SIZE) ? 2 + Long.BYTES : 2;
        IOUtils.readFully(in, descriptor, 2, length - 1);
        int sizeCode = descriptor[1] >> 4;
        require((flags & VERSION_AND_DICTIONARY) == VERSION_1 && sizeCode >= 4);
        require((byte) (hash(descriptor, length) >> Byte.SIZE) == descriptor[length]);
        largestBlock = 1 << (8 + 2 * sizeCode);
    }

    /** Returns a stream that writes one frame. */
    public static OutputStream compress(OutputStream out) throws IOException {
        return new LZ4FrameOutputStream(
                out,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                /* knownSize= */ -1,
                LZ4Factory.safeInstance().fastCompressor(),
                XXHashFactory.safeInstance().hash32(),
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        while (position == limit) {
            if (hasEnded) {
                return -1;
            }
            readBlock();
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(plain, position, bytes, start, count);
        position += count;
        return count;
    }

    private void readBlock() throws IOException {
        int header = readInt();
        if (header == 0) {
            require(!has(CONTENT_CHECKSUM) || readInt() == content.getValue());
            hasEnded = true;
            return;
        }
        boolean isCompressed = header > 0;
        int length = header & Integer.MAX_VALUE;
        require(length <= largestBlock);
        stored = atLeast(stored, length);
        IOUtils.readFully(in, stored, 0, length);
        require(!has(BLOCK_CHECKSUMS) || readInt() == hash(stored, length));

        int history = has(INDEPENDENT_BLOCKS) ? 0 : Math.min(limit, WINDOW);
        System.arraycopy(plain, limit - history, plain, 0, history);
        // A short block cannot fill the megabytes that its frame may allow.
        int room = history + (int) Math.min(largestBlock, (long) length * FULL_BYTE);
        plain = atLeast(plain, room);
        position = history;
        if (isCompressed) {
            limit = decode(length, history, room);
        } else {
            System.arraycopy(stored, 0, plain, history, length);
            limit = history + length;
        }
        if (has(CONTENT_CHECKSUM)) {
            content.update(plain, position, limit - position);
        }
    }

    private int decode(int length, int history, int room) throws IOException {
        int blockLength = history == 0 ? length : joinHistory(length, history);
        try {
            return LZ4Factory.safeInstance()
                    .safeDecompressor()
                    .decompress(history == 0 ? stored : joined, 0, blockLength, plain, 0, room);
        } catch (LZ4Exception | IndexOutOfBoundsException malformed) {
            throw damaged();
        }
    }

    /** Makes a linked block independent, by putting what came before it ahead of its first literals. Returns its length. */
    private int joinHistory(int length, int history) throws IOException {
        int from = 1;
        int literals = (stored[0] & FULL_BYTE) >> 4;
        for (int more = literals == LITERALS_IN_TOKEN ? FULL_BYTE : 0; more == FULL_BYTE; literals += more) {
            require(from < length);
            more = stored[from++] & FULL_BYTE;
        }
        literals += history;
        joined = atLeast(joined, 2 + literals / FULL_BYTE + history + length);
        joined[0] = (byte) (Math.min(literals, LITERALS_IN_TOKEN) << 4 | (stored[0] & 0xF));
        int to = 1;
        for (int rest = literals - LITERALS_IN_TOKEN; rest >= 0; rest -= FULL_BYTE) {
            joined[to++] = (byte) Math.min(rest, FULL_BYTE);
        }
        System.arraycopy(plain, 0, joined, to, history);
        System.arraycopy(stored, from, joined, to + history, length - from);
        return to + history + length - from;
    }

    private static byte[] atLeast(byte[] bytes, int length) {
        return bytes.length < length ? Arrays.copyOf(bytes, length + length / 8) : bytes;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private int readInt() throws IOException {
        return EndianUtils.readSwappedInteger(in);
    }

    private static int hash(byte[] bytes, int length) {
        return XXHashFactory.safeInstance().hash32().hash(bytes, 0, length, 0);
    }

    private static void require(boolean isSound) throws IOException {
        if (!isSound) {
            throw damaged();
        }
    }

    private static IOException damaged() {
        return new IOException("it is damaged, or not framed lz4");
    }
}

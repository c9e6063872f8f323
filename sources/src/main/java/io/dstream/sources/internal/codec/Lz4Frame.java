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

    /** Before a stored block lies room for the window, as literals with their count. */
    private static final int HEADROOM = WINDOW + WINDOW / FULL_BYTE + 4;

    /** The scratch memory that is enough for blocks of the usual size. */
    public static final int USUAL_SCRATCH = HEADROOM + WINDOW;

    private static final int STREAMING = -1;

    /** The native code is three times as fast, and the library takes its Java where that cannot be loaded. */
    private static final LZ4Factory BLOCKS = LZ4Factory.fastestInstance();

    private final InputStream in;
    private final StreamingXXHash32 content = XXHashFactory.safeInstance().newStreamingHash32(0);
    private int flags;
    private int largestBlock;
    private boolean hasEnded;
    private byte[] stored = {};
    private byte[] plain = {};
    private int position;
    private int limit;

    /** Where the frame starts and must end, if {@link #plain} is the caller's array and takes all of it. */
    private int first;

    private int last = STREAMING;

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
        require((byte) (hash(descriptor, 0, length) >> Byte.SIZE) == descriptor[length]);
        largestBlock = 1 << (8 + 2 * sizeCode);
    }

    /** Returns a stream that writes one frame. */
    public static OutputStream compress(OutputStream out) throws IOException {
        return new LZ4FrameOutputStream(
                out,
                LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
                /* knownSize= */ -1,
                BLOCKS.fastCompressor(),
                XXHashFactory.safeInstance().hash32(),
                LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
    }

    /**
     * Decodes all frames of a stream that supports marks straight into the start of an array, and returns their length.
     *
     * @param scratch an array to hold each stored block, unless that needs a longer one
     */
    public static int decompress(InputStream in, byte[] into, int room, byte[] scratch) throws IOException {
        int length = 0;
        do {
            Lz4Frame frame = new Lz4Frame(in);
            frame.stored = scratch;
            frame.plain = into;
            frame.first = length;
            frame.limit = length;
            frame.last = room;
            while (!frame.hasEnded) {
                frame.readBlock();
            }
            length = frame.limit;
        } while (Members.skipPadding(in));
        return length;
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
        int history = has(INDEPENDENT_BLOCKS) ? 0 : Math.min(limit - first, WINDOW);
        int start = history == 0 ? 0 : HEADROOM;
        stored = atLeast(stored, start + length);
        IOUtils.readFully(in, stored, start, length);
        require(!has(BLOCK_CHECKSUMS) || readInt() == hash(stored, start, length));

        // A short block cannot fill the megabytes that its frame may allow.
        int room = (int) Math.min(largestBlock, (long) length * FULL_BYTE);
        if (last == STREAMING) {
            System.arraycopy(plain, limit - history, plain, 0, history);
            plain = atLeast(plain, history + room);
            limit = history;
        } else {
            room = Math.min(room, last - limit);
        }
        position = limit;
        if (isCompressed) {
            limit += decode(start, start + length, history, room);
        } else {
            require(length <= room);
            System.arraycopy(stored, start, plain, position, length);
            limit += length;
        }
        if (has(CONTENT_CHECKSUM)) {
            content.update(plain, position, limit - position);
        }
    }

    /** Returns the length of a block, whose decoding writes its history over again. */
    private int decode(int start, int end, int history, int room) throws IOException {
        int from = history == 0 ? start : joinHistory(start, end, history);
        try {
            return BLOCKS.safeDecompressor()
                            .decompress(stored, from, end - from, plain, position - history, history + room)
                    - history;
        } catch (LZ4Exception | IndexOutOfBoundsException malformed) {
            throw damaged();
        }
    }

    /** Makes a linked block independent, by putting what came before it ahead of its first literals. Returns its new start. */
    private int joinHistory(int start, int end, int history) throws IOException {
        int token = stored[start] & FULL_BYTE;
        int at = start + 1;
        int literals = token >> 4;
        for (int more = literals == LITERALS_IN_TOKEN ? FULL_BYTE : 0; more == FULL_BYTE; literals += more) {
            require(at < end);
            more = stored[at++] & FULL_BYTE;
        }
        literals += history;
        at -= history;
        System.arraycopy(plain, position - history, stored, at, history);
        if (literals >= LITERALS_IN_TOKEN) {
            int fullBytes = (literals - LITERALS_IN_TOKEN) / FULL_BYTE;
            stored[--at] = (byte) ((literals - LITERALS_IN_TOKEN) % FULL_BYTE);
            Arrays.fill(stored, at - fullBytes, at, (byte) FULL_BYTE);
            at -= fullBytes;
        }
        stored[--at] = (byte) (Math.min(literals, LITERALS_IN_TOKEN) << 4 | (token & 0xF));
        return at;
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

    private static int hash(byte[] bytes, int start, int length) {
        return XXHashFactory.safeInstance().hash32().hash(bytes, start, length, 0);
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

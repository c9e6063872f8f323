package io.dstream.sources.internal.codec;

import io.dstream.internal.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Reads all members of bzip2. The reader of commons-compress spends most of its time waiting for memory, a byte at a time. */
final class Bzip2Input extends BulkInputStream {
    /** {@code BZh0}, to which a member adds the size of its blocks. */
    private static final long MEMBER_MAGIC = 0x425A6830;

    private static final long BLOCK_MAGIC = 0x314159265359L;
    private static final long END_MAGIC = 0x177245385090L;
    private static final int MAGIC_BITS = 48;
    private static final int BLOCK_UNIT = 100_000;
    private static final int LARGEST_SIZE = 9;

    /** After so many equal bytes comes the count of further ones. */
    private static final int RUN = 4;

    private final InputStream in;
    private final BitInput bits;
    private final Bzip2Symbols symbols;
    private final InverseBwt transform = new InverseBwt();

    // The checksum is that of gzip with the bits of each byte, and of the result, in reverse.
    private final CRC32 checksum = new CRC32();
    private final byte[] reversed = new byte[1 << 12];

    private int largestBlock;
    private int memberChecksum;
    private boolean hasEnded;

    // The current block, whose runs are still counted.
    private boolean isInBlock;
    private int blockChecksum;
    private int position;
    private int length;
    private byte latest;
    private int equalBytes;
    private int repeatsLeft;
    private @Nullable InputStream randomised;

    Bzip2Input(InputStream in) throws IOException {
        this.in = in;
        this.bits = new BitInput(in);
        this.symbols = new Bzip2Symbols(bits);
        startMember();
    }

    private void startMember() throws IOException {
        long size = bits.take(Integer.SIZE) - MEMBER_MAGIC;
        require(size >= 1 && size <= LARGEST_SIZE);
        largestBlock = (int) size * BLOCK_UNIT;
        memberChecksum = 0;
    }

    @Override
    protected int readSome(byte[] bytes, int start, int room) throws IOException {
        while (!hasEnded) {
            int count =
                    randomised == null ? expandRuns(bytes, start, start + room) : randomised.read(bytes, start, room);
            if (count > 0) {
                addToChecksum(bytes, start, start + count);
                return count;
            }
            require(!isInBlock || Integer.reverse((int) checksum.getValue()) == blockChecksum);
            startBlock();
        }
        return -1;
    }

    private void startBlock() throws IOException {
        long magic = bits.take(MAGIC_BITS);
        blockChecksum = (int) bits.take(Integer.SIZE);
        isInBlock = magic == BLOCK_MAGIC;
        randomised = null;
        if (!isInBlock) {
            require(magic == END_MAGIC && blockChecksum == memberChecksum);
            hasEnded = !bits.skipPadding();
            if (!hasEnded) {
                startMember();
            }
            return;
        }
        memberChecksum = Integer.rotateLeft(memberChecksum, 1) ^ blockChecksum;
        checksum.reset();
        if (bits.take(1) == 1) {
            randomised = leaveToLibrary();
            return;
        }
        symbols.readBlock(largestBlock);
        transform.undo(symbols.block, symbols.length, symbols.origin, symbols.counts);
        position = 0;
        length = symbols.length;
        equalBytes = 0;
    }

    /** Only old writers, such as Hadoop's, randomise a block. It becomes a member of its own, which commons-compress reads. */
    private InputStream leaveToLibrary() throws IOException {
        bits.startRecording();
        symbols.readBlock(largestBlock);
        BigInteger member = followedByMagic(BigInteger.valueOf(MEMBER_MAGIC + LARGEST_SIZE), BLOCK_MAGIC);
        member = followedByMagic(bits.appendRecording(member.shiftLeft(1).setBit(0)), END_MAGIC);
        // The first bit of the letter B is clear.
        byte[] bytes = member.shiftLeft(-(member.bitLength() + 1) & 7).toByteArray();
        return new BZip2CompressorInputStream(new ByteArrayInputStream(bytes));
    }

    private BigInteger followedByMagic(BigInteger before, long magic) {
        return before.shiftLeft(MAGIC_BITS)
                .or(BigInteger.valueOf(magic))
                .shiftLeft(Integer.SIZE)
                .or(BigInteger.valueOf(Integer.toUnsignedLong(blockChecksum)));
    }

    private int expandRuns(byte[] out, int start, int end) {
        byte[] block = symbols.block;
        int from = position;
        int to = start;
        int equal = equalBytes;
        byte last = latest;
        while (to < end && (repeatsLeft > 0 || from < length)) {
            if (repeatsLeft > 0) {
                out[to++] = last;
                repeatsLeft--;
            } else if (equal == RUN) {
                repeatsLeft = block[from++] & 0xFF;
                equal = 0;
            } else {
                int stop = from + Math.min(length - from, end - to);
                while (from < stop && equal < RUN) {
                    byte next = block[from++];
                    // No branch, since one byte in ten may be like the last.
                    equal = (equal & (((next ^ last) & 0xFF) - 1) >> 31) + 1;
                    last = next;
                    out[to++] = next;
                }
            }
        }
        position = from;
        equalBytes = equal;
        latest = last;
        return to - start;
    }

    private void addToChecksum(byte[] bytes, int start, int end) {
        for (int first = start; first < end; first += reversed.length) {
            int count = Math.min(reversed.length, end - first);
            for (int at = 0; at < count; at += Long.BYTES) {
                Words.write(reversed, at, Long.reverseBytes(Long.reverse(Words.readPadded(bytes, first + at))));
            }
            checksum.update(reversed, 0, count);
        }
    }

    static void require(boolean isSound) throws IOException {
        if (!isSound) {
            throw new IOException("it is damaged, or not bzip2");
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

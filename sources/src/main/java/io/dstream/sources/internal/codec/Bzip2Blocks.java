package io.dstream.sources.internal.codec;

import static io.dstream.sources.internal.codec.Bzip2Input.require;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of all members of bzip2. Only its symbols tell where a block ends, so those are read in order, and workers do the
 * larger part, which is to undo the transform.
 */
final class Bzip2Blocks {
    /** {@code BZh0}, to which a member adds the size of its blocks. */
    private static final long MEMBER_MAGIC = 0x425A6830;

    private static final long BLOCK_MAGIC = 0x314159265359L;
    private static final long END_MAGIC = 0x177245385090L;
    private static final int MAGIC_BITS = 48;
    private static final int BLOCK_UNIT = 100_000;
    private static final int LARGEST_SIZE = 9;

    /** A sample, or a small file, ends within so many. */
    private static final int BLOCKS_BEFORE_WORKERS = 3;

    /** Reading symbols cannot keep more workers busy. */
    private static final int MOST_AHEAD = 3;

    /** A block is held as bytes, as links, and as it is walked. */
    private static final long BYTES_PER_BLOCK = 6L * LARGEST_SIZE * BLOCK_UNIT;

    private final BitInput bits;
    private final @Nullable Run run;
    private final Deque<Block> ahead = new ArrayDeque<>();
    private final Deque<Block> spare = new ArrayDeque<>();
    private @Nullable MemoryReservation memory;
    private int mostAhead;
    private long blocksGiven;
    private int largestBlock;
    private int memberChecksum;
    private boolean hasEnded;

    /** What is thrown once the blocks before it have been given. */
    private @Nullable IOException failure;

    /** One block after another, whose runs are still counted. */
    static final class Block {
        final Bzip2Symbols symbols;
        int checksum;

        /** All its text, if the library reads it. */
        @Nullable
        InputStream randomised;

        private final InverseBwt transform = new InverseBwt();
        private @Nullable Prefetch<Block> undoing;

        private Block(BitInput bits) {
            this.symbols = new Bzip2Symbols(bits);
        }

        private Block undo() {
            if (randomised == null) {
                transform.undo(symbols.block, symbols.length, symbols.origin, symbols.counts);
            }
            return this;
        }
    }

    Bzip2Blocks(InputStream in, @Nullable Run run) throws IOException {
        this.bits = new BitInput(in);
        this.run = run;
        startMember();
    }

    private void startMember() throws IOException {
        long size = bits.take(Integer.SIZE) - MEMBER_MAGIC;
        require(size >= 1 && size <= LARGEST_SIZE);
        largestBlock = (int) size * BLOCK_UNIT;
        memberChecksum = 0;
    }

    /** Takes back the latest block, and returns the next, or null at the end. */
    @Nullable
    Block next(@Nullable Block done) throws IOException {
        if (done != null) {
            spare.push(done);
        }
        if (blocksGiven++ == BLOCKS_BEFORE_WORKERS && run != null) {
            memory = MemoryBudget.of(run).newReservation();
            mostAhead = (int) Math.min(
                    memory.limit() / 2 / BYTES_PER_BLOCK,
                    Math.min(Workers.of(run).threads() - 1, MOST_AHEAD));
            memory.hold((mostAhead + 1) * BYTES_PER_BLOCK);
        }
        try {
            while (ahead.size() <= mostAhead && !hasEnded && failure == null) {
                readBlockOrEnd();
            }
        } catch (IOException damaged) {
            failure = damaged;
        }
        Block block = ahead.poll();
        if (block == null && failure != null) {
            throw failure;
        }
        return block == null ? null : block.undoing == null ? block.undo() : block.undoing.get();
    }

    private void readBlockOrEnd() throws IOException {
        long magic = bits.take(MAGIC_BITS);
        int checksum = (int) bits.take(Integer.SIZE);
        if (magic != BLOCK_MAGIC) {
            require(magic == END_MAGIC && checksum == memberChecksum);
            hasEnded = !bits.skipPadding();
            if (!hasEnded) {
                startMember();
            }
            return;
        }
        memberChecksum = Integer.rotateLeft(memberChecksum, 1) ^ checksum;
        Block block = spare.isEmpty() ? new Block(bits) : spare.pop();
        block.checksum = checksum;
        block.randomised = bits.take(1) == 1 ? leaveToLibrary(block) : null;
        if (block.randomised == null) {
            block.symbols.readBlock(largestBlock);
        }
        block.undoing = run == null || mostAhead == 0 ? null : new Prefetch<>(Workers.of(run), block::undo);
        ahead.add(block);
    }

    /** Only old writers, such as Hadoop's, randomise a block. It becomes a member of its own, which commons-compress reads. */
    private InputStream leaveToLibrary(Block block) throws IOException {
        bits.startRecording();
        block.symbols.readBlock(largestBlock);
        BigInteger member =
                followedByMagic(BigInteger.valueOf(MEMBER_MAGIC + LARGEST_SIZE), BLOCK_MAGIC, block.checksum);
        member = followedByMagic(bits.appendRecording(member.shiftLeft(1).setBit(0)), END_MAGIC, block.checksum);
        // The first bit of the letter B is clear.
        byte[] bytes = member.shiftLeft(-(member.bitLength() + 1) & 7).toByteArray();
        return new BZip2CompressorInputStream(new ByteArrayInputStream(bytes));
    }

    private static BigInteger followedByMagic(BigInteger before, long magic, int checksum) {
        return before.shiftLeft(MAGIC_BITS)
                .or(BigInteger.valueOf(magic))
                .shiftLeft(Integer.SIZE)
                .or(BigInteger.valueOf(Integer.toUnsignedLong(checksum)));
    }

    /** No worker is at a block afterwards. */
    void close() {
        for (Block block = ahead.poll(); block != null; block = ahead.poll()) {
            if (block.undoing != null) {
                block.undoing.cancel();
            }
        }
        if (memory != null) {
            memory.release();
        }
    }
}

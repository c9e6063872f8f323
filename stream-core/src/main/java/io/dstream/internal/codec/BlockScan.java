package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import io.dstream.Chunk;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselSource;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The blocks of one file as morsels, which workers read, check and decode. */
final class BlockScan implements MorselSource {
    /** A block is held as stored, as columns, and after the steps. */
    private static final int BYTES_PER_BLOCK_BYTE = 3;

    private final TableFile file;
    private final TableFooter footer;
    private final long firstPosition;
    private final Request request;
    private final long firstSegment;
    private final IntConsumer progress;
    private Input entries;
    private long nextPosition;

    BlockScan(
            TableFile file,
            TableFooter footer,
            long firstPosition,
            Request request,
            long firstSegment,
            IntConsumer progress) {
        this.file = file;
        this.footer = footer;
        this.firstPosition = firstPosition;
        this.request = request;
        this.firstSegment = firstSegment;
        this.progress = progress;
        this.nextPosition = firstPosition;
        this.entries = footer.entries();
    }

    @Override
    public Schema schema() {
        return file.schema();
    }

    /** The writer chose the size of the blocks, so it is their number that gives way to the budget. */
    @Override
    public int lanes() {
        MemoryBudget budget = MemoryBudget.of(request.run());
        long blocks = budget.ring() / BYTES_PER_BLOCK_BYTE / Math.max(footer.largestBlock(), 1);
        // Two ordinary blocks are worth more than their share, since one alone is decoded by one thread.
        int least = footer.largestBlock() <= Math.min(TableWriter.LARGEST_BLOCK, budget.record()) ? 2 : 1;
        return (int) Math.max(least, Math.min(blocks, budget.ringSlots()));
    }

    @Override
    public Reader newReader() {
        return new BlockReader();
    }

    @Override
    public void rewind() {
        entries = footer.entries();
        nextPosition = firstPosition;
    }

    private final class BlockReader implements Reader {
        private final BlockDecoder decoder = new BlockDecoder(file, request, firstSegment);
        private @Nullable TableBlock block;
        private long position;

        @Override
        public boolean claim() {
            if (entries.end()) {
                return false;
            }
            block = TableBlock.read(entries);
            position = nextPosition;
            nextPosition += block.length();
            RunContext.of(request.run()).countBytesRead(block.length());
            return true;
        }

        @Override
        public @Nullable Chunk output() {
            return decoder.decode(Objects.requireNonNull(block), position);
        }

        @Override
        public void deliver() {
            progress.accept(Objects.requireNonNull(block).length());
        }
    }
}

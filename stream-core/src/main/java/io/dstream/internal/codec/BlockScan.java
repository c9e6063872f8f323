package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan of one file: workers read, check and decode blocks and do the row work, and the blocks come back in order. */
final class BlockScan extends BaseDstream {
    /** A block is held as stored, as columns, and after the row work. */
    private static final int BYTES_PER_BLOCK_BYTE = 3;

    private final Run run;
    private final TableFooter footer;
    private final long firstPosition;
    private final @Nullable RowWork rowWork;
    private final WorkerRing<Slot> ring;
    private Input entries;
    private long nextPosition;
    private RowWork.@Nullable Lane unfinished;

    BlockScan(TableFile file, TableFooter footer, long firstPosition, Request request, long firstSegment) {
        super(request.rowWork() == null ? file.schema() : request.rowWork().schema());
        this.run = request.run();
        this.footer = footer;
        this.firstPosition = firstPosition;
        this.nextPosition = firstPosition;
        this.rowWork = request.rowWork();
        this.entries = footer.entries();
        this.ring = new WorkerRing<>(
                Workers.of(request.run()),
                slots(request),
                () -> new Slot(new BlockDecoder(file, request, firstSegment)));
    }

    /** The writer chose the size of the blocks, so it is their number that gives way to the budget. */
    private int slots(Request request) {
        MemoryBudget budget = MemoryBudget.of(request.run());
        long blocks = budget.slot() * budget.ringSlots() / BYTES_PER_BLOCK_BYTE / Math.max(footer.largestBlock(), 1);
        // Two ordinary blocks are worth more than their share, since one alone is decoded by one thread.
        int least = footer.largestBlock() <= Math.min(TableWriter.LARGEST_BLOCK, budget.record()) ? 2 : 1;
        return (int) Math.max(least, Math.min(blocks, budget.ringSlots()));
    }

    @Override
    protected @Nullable Chunk produce() {
        if (unfinished != null) {
            unfinished.finish();
            unfinished = null;
        }
        while (true) {
            submitBlocks();
            if (ring.isEmpty()) {
                return null;
            }
            Slot slot = ring.take();
            if (slot.result != null) {
                unfinished = slot.lane;
                return slot.result;
            }
        }
    }

    private void submitBlocks() {
        while (!ring.isFull() && !entries.end()) {
            TableBlock block = TableBlock.read(entries);
            Slot slot = ring.vacant();
            slot.block = block;
            slot.position = nextPosition;
            nextPosition += block.length();
            RunContext.of(run).countBytesRead(block.length());
            ring.submit();
        }
    }

    @Override
    protected void rewind() {
        ring.clear();
        entries = footer.entries();
        nextPosition = firstPosition;
        unfinished = null;
        if (rowWork != null) {
            rowWork.rewind();
        }
    }

    @Override
    protected void release() {
        ring.clear();
    }

    private final class Slot implements Runnable {
        final RowWork.@Nullable Lane lane = rowWork == null ? null : rowWork.newLane();
        private final BlockDecoder decoder;
        long position;

        @Nullable
        TableBlock block;

        @Nullable
        Chunk result;

        Slot(BlockDecoder decoder) {
            this.decoder = decoder;
        }

        @Override
        public void run() {
            Chunk rows = decoder.decode(Objects.requireNonNull(block), position);
            result = rows == null || lane == null ? rows : lane.apply(rows);
        }
    }
}

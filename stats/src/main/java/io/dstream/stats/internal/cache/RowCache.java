package io.dstream.stats.internal.cache;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.spill.TempFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows of doubles in a private file, for the passes after the first.
 *
 * <p>The bytes are raw, since any codec costs more than the copy to and from the system's page cache. Blocks hold a fixed
 * number of rows, so sums over them come out the same, bit for bit, whatever the chunks and threads. Rows that do
 * not fill one block stay in it, so that the fit of a small group needs neither a file nor a worker.
 */
public final class RowCache implements AutoCloseable {
    /** The rows that are worked on at once: few enough that all their columns stay in the processor's cache. */
    public static final int STRIP_ROWS = 256;

    private static final int BLOCK_VALUES = 1 << 16;

    /** Nobody knows how many passes a fit will take, so its progress always reckons with so many more. */
    private static final int PASSES_AHEAD = 4;

    private final int columns;
    private final int blockRows;
    private final Run run;
    private final Progress.Rows unread;
    private final SpareBlocks spare;
    private final WorkerRing<Write> writes;

    /** Every pass uses these again, because memory off the heap is slow to be collected. */
    private final List<CacheBlock> blocks = new ArrayList<>();

    private @Nullable TempFile file;
    private long rows;

    /** The work on the rows of one block. */
    public interface Job {
        /** Takes the next rows, on any thread. It may change the arrays. */
        void add(double[][] columns, int rows);
    }

    public RowCache(int columns, Run run) {
        this.columns = columns;
        this.blockRows = Math.max(BLOCK_VALUES / columns / STRIP_ROWS, 1) * STRIP_ROWS;
        this.run = run;
        this.unread = Progress.of(run).heldRows();
        this.spare = SpareBlocks.of(run);
        this.writes = ring(0, Write::new);
    }

    public int columns() {
        return columns;
    }

    public long rows() {
        return rows;
    }

    /** Adds a copy of the first rows of an array for each column. */
    void append(double[][] values, int count) {
        unread.add((long) PASSES_AHEAD * count);
        for (int from = 0; from < count; ) {
            int filled = (int) (rows % blockRows);
            int taken = Math.min(count - from, blockRows - filled);
            Write write = writes.vacant();
            write.index = rows / blockRows;
            for (int column = 0; column < columns; column++) {
                write.block.put(column, filled, values[column], from, taken);
            }
            from += taken;
            rows += taken;
            if (rows % blockRows == 0) {
                if (file == null) {
                    file = new TempFile("model's cache", run.settings().tempDir());
                }
                writes.submit();
                while (writes.isFull() || writes.isOldestDone()) {
                    writes.take();
                }
            }
        }
    }

    /** Ends the writing. */
    void finish() {
        if (file != null && rows % blockRows != 0) {
            writes.submit();
        }
        while (!writes.isEmpty()) {
            writes.take();
        }
    }

    /**
     * Has workers do a job on the first columns of every {@code stride}-th block, and delivers the jobs in order. A job,
     * which takes about so many bytes, is used again after its delivery.
     */
    public <J extends Job> void fold(
            int firstColumns, int stride, long jobBytes, Supplier<J> newJob, Consumer<J> deliver) {
        if (blockCount() == 1) {
            J job = newJob.get();
            reader(firstColumns, job).accept(0);
            deliver.accept(job);
            return;
        }
        WorkerRing<Read<J>> reads = ring(jobBytes, block -> new Read<>(block, firstColumns, newJob.get()));
        try {
            for (long index = 0; index < blockCount(); index += stride) {
                unread.setLeft(PASSES_AHEAD * rows);
                unread.complete(Math.min(blockRows, rows));
                reads.vacant().index = index;
                reads.submit();
                while (reads.isFull() || reads.isOldestDone()) {
                    deliver.accept(reads.take().job);
                }
            }
            while (!reads.isEmpty()) {
                deliver.accept(reads.take().job);
            }
        } finally {
            reads.clear();
        }
    }

    /** Returns the total of a number that each strip of the first columns gives. */
    public double sum(int firstColumns, ToDoubleBiFunction<double[][], Integer> ofStrip) {
        class Total implements Job {
            double value;

            @Override
            public void add(double[][] strip, int count) {
                value += ofStrip.applyAsDouble(strip, count);
            }
        }
        Total all = new Total();
        fold(firstColumns, 1, 0, Total::new, block -> {
            all.value += block.value;
            block.value = 0;
        });
        return all.value;
    }

    public long blockCount() {
        return (rows + blockRows - 1) / blockRows;
    }

    /** Returns what does a job on the block with a given index, on the caller's thread. */
    public LongConsumer reader(Job job) {
        return reader(columns, job);
    }

    private LongConsumer reader(int firstColumns, Job job) {
        Read<Job> read = new Read<>(block(0), firstColumns, job);
        return index -> {
            RunContext.of(run).checkpoint();
            read.index = index;
            read.run();
        };
    }

    private <S extends Runnable> WorkerRing<S> ring(long jobBytes, Function<CacheBlock, S> newSlot) {
        long slotBytes = jobBytes + (long) Double.BYTES * columns * (blockRows + STRIP_ROWS);
        int slots = (int) Math.max(
                1,
                Math.min(MemoryBudget.of(run).ringSlots(), MemoryBudget.of(run).workspace() / slotBytes));
        AtomicInteger made = new AtomicInteger();
        return new WorkerRing<>(Workers.of(run), slots, () -> newSlot.apply(block(made.getAndIncrement())));
    }

    private CacheBlock block(int slot) {
        if (slot == blocks.size()) {
            blocks.add(spare.take(columns, blockRows));
        }
        return blocks.get(slot);
    }

    @Override
    public void close() {
        unread.setLeft(0);
        TempFile written = file;
        try (written) {
            writes.clear();
            spare.giveBack(blocks);
            blocks.clear();
        }
    }

    private final class Write implements Runnable {
        final CacheBlock block;
        long index;

        Write(CacheBlock block) {
            this.block = block;
        }

        @Override
        public void run() {
            TempFile target = Objects.requireNonNull(file);
            try {
                block.write(target.channel(), index);
            } catch (IOException failure) {
                throw target.cannot("write", failure);
            }
        }
    }

    private final class Read<J extends Job> implements Runnable {
        final CacheBlock block;
        final int firstColumns;
        final J job;
        long index;

        Read(CacheBlock block, int firstColumns, J job) {
            this.block = block;
            this.firstColumns = firstColumns;
            this.job = job;
        }

        @Override
        public void run() {
            if (file != null) {
                try {
                    block.read(file.channel(), index, firstColumns);
                } catch (IOException failure) {
                    throw file.cannot("read", failure);
                }
            }
            int size = (int) Math.min(blockRows, rows - index * blockRows);
            for (int row = 0; row < size; row += STRIP_ROWS) {
                int count = Math.min(STRIP_ROWS, size - row);
                job.add(block.strip(firstColumns, row, count), count);
            }
        }
    }
}

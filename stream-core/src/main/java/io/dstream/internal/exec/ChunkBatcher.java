package io.dstream.internal.exec;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Gathers chunks of any size into batches of a bounded one, has workers do a job on each, and delivers the jobs in order.
 *
 * @param <J> the job, of which each slot has its own
 */
public final class ChunkBatcher<J extends ChunkBatcher.Job> implements AutoCloseable {
    /** The most rows in a batch. A block of a saved file is a batch, so the format depends on it. */
    public static final int MAX_ROWS = 1 << 15;

    /** A batch is held as columns with room to grow, as bytes, and compressed. */
    private static final int BYTES_PER_BATCH_BYTE = 4;

    /** A slot has the rows, and its job has buffers of its own. */
    private static final int BUFFERS_PER_COLUMN = 6;

    private final Schema schema;
    private final Supplier<J> newJob;
    private final Consumer<J> deliver;
    private final WorkerRing<Batch> ring;
    private final long batchBytes;
    private long pendingBytes;

    /** The work on one batch. */
    public interface Job {
        /** Runs on any thread. The rows are valid only during the call. */
        void process(Chunk rows);
    }

    /** Creates a batcher of at most so many bytes of values, or fewer if the budget says so, that delivers on the caller's thread. */
    public ChunkBatcher(Schema schema, long largestBytes, Run run, Supplier<J> newJob, Consumer<J> deliver) {
        this.schema = schema;
        this.newJob = newJob;
        this.deliver = deliver;
        MemoryBudget budget = MemoryBudget.of(run);
        this.batchBytes = Math.min(largestBytes, budget.slot() / BYTES_PER_BATCH_BYTE);
        this.ring = new WorkerRing<>(
                Workers.of(run), budget.ringSlots((long) BUFFERS_PER_COLUMN * schema.size()), Batch::new);
    }

    /** Takes a copy of the rows. */
    public void add(Chunk chunk) {
        int from = 0;
        while (from < chunk.size()) {
            ChunkBuffer pending = ring.vacant().rows;
            int offered = Math.min(chunk.size() - from, MAX_ROWS - pending.size());
            int rows = offered;
            long bytes = chunk.byteSize(from, from + rows);
            while (pendingBytes + bytes > batchBytes && rows > (pending.size() == 0 ? 1 : 0)) {
                rows /= 2;
                bytes = chunk.byteSize(from, from + rows);
            }
            pending.append(chunk, from, from + rows);
            pendingBytes += bytes;
            from += rows;
            if (pendingBytes > 2 * batchBytes) {
                // A huge row goes alone.
                flush();
            } else if (rows < offered || pending.size() == MAX_ROWS) {
                submit();
            }
        }
    }

    /** Delivers all rows that were added. */
    public void flush() {
        if (ring.vacant().rows.size() > 0) {
            submit();
        }
        while (!ring.isEmpty()) {
            deliverOldest();
        }
    }

    private void submit() {
        ring.submit();
        pendingBytes = 0;
        while (ring.isFull() || ring.isOldestDone()) {
            deliverOldest();
        }
    }

    private void deliverOldest() {
        Batch batch = ring.take();
        deliver.accept(batch.job);
        if (batch.retained > 2 * batchBytes) {
            batch.renew();
        }
    }

    /** Drops whatever is not yet delivered. */
    @Override
    public void close() {
        ring.clear();
    }

    private final class Batch implements Runnable {
        ChunkBuffer rows = new ChunkBuffer(schema);
        J job = newJob.get();

        /** Buffers never shrink, so long text in one column after another would add up. */
        private final long[] mostOfColumn = new long[schema.size()];

        long retained;

        @Override
        public void run() {
            Chunk chunk = rows.chunk();
            job.process(chunk);
            for (int position = 0; position < mostOfColumn.length; position++) {
                long growth = Math.max(chunk.column(position).byteSize(0, chunk.size()) - mostOfColumn[position], 0);
                mostOfColumn[position] += growth;
                retained += growth;
            }
            rows.clear();
        }

        void renew() {
            rows = new ChunkBuffer(schema);
            job = newJob.get();
            Arrays.fill(mostOfColumn, 0);
            retained = 0;
        }
    }

    /** Returns a chunk size that a user gave, or throws if it is not positive. */
    public static int requireChunkSize(int rows) {
        if (rows < 1) {
            throw new PlanException("A chunk size must be at least 1, not " + rows + ".");
        }
        return rows;
    }
}

package io.dstream.internal.batch;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has workers do a job on each batch of a {@link BatchGatherer}, and delivers the jobs in order.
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
    private final Workers workers;
    private final BatchGatherer gatherer;
    private final WorkerRing<Slot> ring;
    private final List<Slot> slots = new ArrayList<>();
    private final long batchBytes;
    private @Nullable Slot delivering;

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
        this.workers = Workers.of(run);
        BatchGatherer.Limits limits = new BatchGatherer.Limits(MAX_ROWS, batchBytes, Chunk::byteSize, 2 * batchBytes);
        this.gatherer = new BatchGatherer(schema, limits, run, this::submit);
        this.ring =
                new WorkerRing<>(workers, budget.ringSlots((long) BUFFERS_PER_COLUMN * schema.size()), this::newSlot);
    }

    private Slot newSlot() {
        Slot slot = new Slot();
        slots.add(slot);
        return slot;
    }

    /** Takes a copy of the rows. */
    public void add(Chunk chunk) {
        gatherer.add(chunk);
    }

    /** Takes {@linkplain BatchGatherer#addAll all rows of a scan}. */
    public long addAll(Dstream rows, Consumer<Chunk> observer) {
        return gatherer.addAll(rows, observer);
    }

    /** Leaves the rest of the delivery that is under way to a worker, which does it before the job gets other rows. */
    public void defer(Runnable rest) {
        Objects.requireNonNull(delivering).deferred = rest;
    }

    /** Delivers all rows that were added, and does all that was deferred. */
    public void flush() {
        gatherer.flush();
        deliverAll();
    }

    private void submit(Batch batch) {
        ring.vacant().batch = batch;
        ring.submit();
        if (batch.isBorrowed()) {
            // A huge row goes alone.
            deliverAll();
        }
        while (ring.isFull() || ring.isOldestDone()) {
            deliverOldest();
        }
    }

    private void deliverAll() {
        while (!ring.isEmpty()) {
            deliverOldest();
        }
        workers.forEach(slots.size(), index -> slots.get(index).doDeferred());
    }

    private void deliverOldest() {
        Slot slot = ring.take();
        delivering = slot;
        deliver.accept(slot.job);
        if (slot.retained.total() > 2 * batchBytes) {
            slot.doDeferred();
            slot.job = newJob.get();
            slot.retained = new RetainedBytes(schema);
        }
    }

    /** Drops whatever is not yet delivered. */
    @Override
    public void close() {
        ring.clear();
        gatherer.close();
    }

    private final class Slot implements Runnable {
        J job = newJob.get();
        RetainedBytes retained = new RetainedBytes(schema);

        @Nullable
        Batch batch;

        @Nullable
        Runnable deferred;

        @Override
        public void run() {
            doDeferred();
            Batch taken = Objects.requireNonNull(batch);
            batch = null;
            Chunk rows = taken.rows();
            job.process(rows);
            retained.include(rows);
            taken.release();
        }

        void doDeferred() {
            Runnable rest = deferred;
            deferred = null;
            if (rest != null) {
                rest.run();
            }
        }
    }
}

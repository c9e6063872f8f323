package io.dstream.transforms.internal.operator.parallel;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.transforms.step.Transform;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Copies whole segments into batches, has the workers call the function on them, and hands the results on in order.
 *
 * <p>Morsels would not do, since one of them may hold all of a few costly segments. A batch is instead a small part of the rows so
 * far. So the first segments go alone, later ones by the thousand, and no batch keeps the other threads waiting for long. No clock
 * has a say, so the chunks that come out are the same in every run.
 */
final class MapSegmentsOperator<R extends Record> extends Transform {
    private static final int BATCHES_PER_THREAD = 16;
    private static final int MOST_ROWS = 1 << 14;
    private static final int MOST_BYTES = 1 << 19;

    private final MapSegmentsStage<R> stage;
    private final Request request;
    private final Run run;
    private final MemoryBudget budget;
    private final MemoryReservation reservation;
    private final WorkerRing<Slot> ring;
    private final AtomicBoolean isStopped = new AtomicBoolean();

    /** What a batch takes of input, unless one segment is larger, and of output, before that goes to a file. */
    private final long batchBytes;

    private final List<SegmentBatch<R>> batches = new ArrayList<>();
    private final Deque<SegmentBatch<R>> idle = new ArrayDeque<>();
    private long heldBytes;
    private @Nullable SegmentBatch<R> filling;
    private @Nullable SegmentBatch<R> delivering;

    /** The chunk of the input whose rows from the position on are not yet in a batch. */
    private @Nullable Chunk chunk;

    private int position;
    private long rowsSubmitted;
    private boolean inputHasEnded;

    /** What the input threw, which waits for the results of the segments before it. */
    private @Nullable Throwable failure;

    private final class Slot implements Runnable {
        @Nullable
        SegmentBatch<R> batch;

        @Override
        public void run() {
            Objects.requireNonNull(batch).compute(isStopped);
        }
    }

    MapSegmentsOperator(Dstream input, MapSegmentsStage<R> stage, Request request) {
        super(input, stage.schema());
        this.stage = stage;
        this.request = request;
        this.run = request.run();
        this.budget = MemoryBudget.of(run);
        this.reservation = budget.newReservation();
        this.ring = new WorkerRing<>(Workers.of(run), budget.ringSlots(2L * input.numVar() + numVar()), Slot::new);
        this.batchBytes = Math.max(Math.min(MOST_BYTES, budget.slot() / 4), 1);
    }

    @Override
    protected @Nullable Chunk produce() {
        try {
            return nextResults();
        } catch (Throwable thrown) {
            stop();
            throw thrown;
        }
    }

    private @Nullable Chunk nextResults() {
        while (true) {
            if (delivering != null) {
                Chunk results = delivering.nextResults();
                if (results != null) {
                    return results;
                }
                delivering.clear();
                idle.push(delivering);
                delivering = null;
            }
            submitBatches();
            if (ring.isEmpty()) {
                if (failure != null) {
                    throw Failures.rethrow(failure);
                }
                stop();
                return null;
            }
            Slot done = ring.take();
            delivering = done.batch;
            done.batch = null;
        }
    }

    private void submitBatches() {
        reservation.setActive(true);
        while (!inputHasEnded && !ring.isFull() && fill()) {
            SegmentBatch<R> batch = filling;
            filling = null;
            if (batch != null) {
                batch.seal(rowsSubmitted);
                rowsSubmitted += batch.size();
                ring.vacant().batch = batch;
                ring.submit();
            }
        }
    }

    /** Fills a batch up to the end of a segment, or returns false if earlier ones must first make room. */
    private boolean fill() {
        long part = rowsSubmitted / BATCHES_PER_THREAD / run.settings().threads();
        int wanted = (int) Math.max(1, Math.min(part, MOST_ROWS));
        for (Chunk rows = unreadRows(); rows != null; rows = unreadRows()) {
            if (filling == null) {
                filling = idle.isEmpty() ? newBatch(rows) : idle.pop();
            }
            SegmentBatch<R> batch = filling;
            boolean isFull = batch.size() >= wanted || batch.bytes() >= batchBytes;
            if (isFull && !batch.endsInSegmentOf(rows, position)) {
                return true;
            }
            int end = isFull ? rows.segmentEnd(position) : Math.min(rows.size(), position + wanted - batch.size());
            long bytes = rows.byteSize(position, end);
            if (!isFull && bytes > batchBytes) {
                end = position + ChunkSizes.within(rows.slice(position, end), 0, batchBytes);
                bytes = rows.byteSize(position, end);
            }
            if (batch.bytes() + bytes > budget.chunk()) {
                endInput(budget.exceeded(
                        "One segment, which the function gets whole,",
                        budget.chunk(),
                        "Select fewer columns, cut it with sizeChunk, use built-in steps such as aggregate"));
                return true;
            }
            if (!makeRoom(batch.growthFor(bytes))) {
                return false;
            }
            batch.append(rows, position, end, bytes);
            position = end;
        }
        return true;
    }

    private @Nullable Chunk unreadRows() {
        if (chunk == null || position == chunk.size()) {
            position = 0;
            try {
                chunk = nextInput();
            } catch (Throwable thrown) {
                endInput(thrown);
                return null;
            }
            inputHasEnded = chunk == null;
            // User code must not see a run that is then done again.
            run.confirmGuesses();
        }
        return chunk;
    }

    private void endInput(Throwable thrown) {
        failure = thrown;
        inputHasEnded = true;
        if (filling != null) {
            filling.leaveOutLastSegment();
        }
    }

    private SegmentBatch<R> newBatch(Chunk like) {
        SegmentBatch<R> batch = new SegmentBatch<>(like.schema(), stage, request, batchBytes);
        batches.add(batch);
        return batch;
    }

    /** Charges the budget with more bytes, unless they do not fit beside the batches under way. */
    private boolean makeRoom(long bytes) {
        while (bytes > 0 && !reservation.hold(heldBytes + bytes)) {
            if (!idle.isEmpty()) {
                heldBytes -= idle.element().heldBytes();
                batches.remove(idle.pop());
            } else if (ring.isEmpty()) {
                break;
            } else {
                return false;
            }
        }
        heldBytes += bytes;
        return true;
    }

    /** Frees all batches. When this returns, no thread is in the function. */
    private void stop() {
        isStopped.set(true);
        ring.clear();
        isStopped.set(false);
        batches.forEach(SegmentBatch::clear);
        batches.clear();
        idle.clear();
        filling = null;
        delivering = null;
        heldBytes = 0;
        reservation.release();
    }

    @Override
    protected void forget() {
        stop();
        chunk = null;
        rowsSubmitted = 0;
        inputHasEnded = false;
        failure = null;
    }

    @Override
    protected void release() {
        try {
            stop();
        } finally {
            super.release();
        }
    }
}

package io.dstream.transforms.internal.operator.row;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.spill.RowBuffer;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Keeps the last rows of the whole stream: in memory or, from the point where they outgrow it, in a file. */
public record TailStep(long rows) implements Step {
    public TailStep {
        if (rows < 0) {
            throw new PlanException("tail needs a number of rows that is not negative, not " + rows + ".");
        }
    }

    @Override
    public Stage plan(Schema input) {
        return ScanStage.of(input, wanted -> wanted, (stream, request) -> new TailOperator(stream, rows, request));
    }

    @Override
    public String describe() {
        return "tail " + rows;
    }

    /** Consecutive rows, few enough that dropping only whole buffers holds little more than is needed. */
    private static final class TailBuffer {
        private static final int MAX_ROWS = 1024;
        private static final int MAX_BYTES = 1 << 16;

        private final ChunkBuffer rows;
        private long bytes;

        TailBuffer(ChunkBuffer emptied) {
            this.rows = emptied;
            emptied.clear();
        }

        boolean isFull() {
            return rows.size() == MAX_ROWS || bytes >= MAX_BYTES;
        }
    }

    private static final class TailOperator extends Transform {
        /** Buffers have room to grow. */
        private static final int BYTES_PER_BYTE_HELD = 2;

        private final long limit;
        private final Request request;
        private final Deque<TailBuffer> buffers = new ArrayDeque<>();
        private final Deque<ChunkBuffer> spare = new ArrayDeque<>();
        private long heldRows;
        private long heldBytes;
        private boolean collected;
        private final MemoryReservation reservation;
        private @Nullable RowBuffer spilled;
        private @Nullable Dstream replay;
        private long unread;

        TailOperator(Dstream input, long limit, Request request) {
            super(input, input.schema());
            this.limit = limit;
            this.request = request;
            this.reservation = MemoryBudget.of(request.run()).newReservation();
        }

        @Override
        protected @Nullable Chunk produce() {
            if (!collected) {
                collect();
                collected = true;
            }
            if (spilled != null) {
                return nextSpilled(spilled);
            }
            if (buffers.isEmpty()) {
                return null;
            }
            int surplus = surplus();
            Chunk first = removeFirst().chunk();
            return first.slice(surplus, first.size());
        }

        /** Returns the next chunk of the file, which is empty until the last rows are reached. */
        private @Nullable Chunk nextSpilled(RowBuffer rows) {
            if (replay == null) {
                replay = rows.rows();
                unread = rows.size();
            }
            if (!replay.next()) {
                return null;
            }
            Chunk chunk = replay.chunk();
            int from = (int) Math.min(Math.max(unread - limit, 0), chunk.size());
            unread -= chunk.size();
            return chunk.slice(from, chunk.size());
        }

        private void collect() {
            for (Chunk chunk = nextInput(); chunk != null; chunk = nextInput()) {
                if (spilled != null) {
                    spilled.add(chunk);
                } else {
                    hold(chunk);
                }
            }
        }

        private void hold(Chunk chunk) {
            for (int row = (int) Math.max(chunk.size() - limit, 0); row < chunk.size(); ) {
                row = append(chunk, row);
                while (heldRows - buffers.element().rows.size() >= limit) {
                    spare.add(removeFirst());
                }
                if (!reservation.hold(BYTES_PER_BYTE_HELD * heldBytes)) {
                    spill(chunk.slice(row, chunk.size()));
                    return;
                }
            }
        }

        private void spill(Chunk rest) {
            reservation.release();
            RowBuffer file = new RowBuffer(schema(), request.columns(), request.run());
            spilled = file;
            spare.clear();
            while (!buffers.isEmpty()) {
                file.add(removeFirst().chunk());
            }
            file.add(rest);
        }

        /** Appends as many rows as one buffer takes, and returns the row after them. */
        private int append(Chunk chunk, int from) {
            if (buffers.isEmpty() || buffers.getLast().isFull()) {
                buffers.add(new TailBuffer(
                        spare.isEmpty() ? new ChunkBuffer(schema(), request.columns()) : spare.remove()));
            }
            TailBuffer last = buffers.getLast();
            int to = from + Math.min(TailBuffer.MAX_ROWS - last.rows.size(), chunk.size() - from);
            long bytes = chunk.byteSize(from, to);
            last.rows.append(chunk, from, to);
            last.bytes += bytes;
            heldBytes += bytes;
            heldRows += to - from;
            return to;
        }

        private ChunkBuffer removeFirst() {
            TailBuffer first = buffers.remove();
            heldRows -= first.rows.size();
            heldBytes -= first.bytes;
            return first.rows;
        }

        /** Returns how many rows of the first buffer come before the last ones. */
        private int surplus() {
            return (int) Math.max(heldRows - limit, 0);
        }

        @Override
        protected void forget() {
            while (!buffers.isEmpty()) {
                spare.add(removeFirst());
            }
            collected = false;
            dropSpilled();
        }

        @Override
        protected void release() {
            try {
                dropSpilled();
            } finally {
                super.release();
            }
        }

        private void dropSpilled() {
            reservation.release();
            replay = null;
            if (spilled != null) {
                spilled.close();
                spilled = null;
            }
        }
    }
}

package io.dstream.internal.batch;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Gathers chunks of any size into batches, and hands each over on the caller's thread. A batch ends only when it is full, never
 * where a chunk does.
 *
 * <p>Given a whole scan, it has the workers copy the rows: a chunk is cut in one turn, and its columns are appended in others. The
 * buffers that this fills ahead of the caller are reserved, and a batch for which there is no room is left for the caller to copy.
 */
public final class BatchGatherer implements AutoCloseable {
    /** What passes between the operators is the number of a cut chunk. */
    private static final Schema NUMBER = Schema.of(new Field("chunk", Type.INT64));

    /** Each turn may move a morsel to another thread, which more of them would not repay. */
    private static final int MOST_COPYING_TURNS = 8;

    private final Schema schema;
    private final Limits limits;
    private final Run run;
    private final Consumer<Batch> handOver;
    private final Batch.Pool own;
    private final Batch.Pool ahead;
    private final MemoryReservation reservation;
    private long reserved;
    private Batch open = new Batch();

    /** Tells how many bytes some rows take. Any thread may ask. */
    public interface Measure {
        long bytes(Chunk chunk, int from, int to);
    }

    /**
     * The most that a batch holds, unless it is a single row.
     *
     * @param borrowedAbove the bytes above which a batch that lies within one chunk is not copied
     */
    public record Limits(int rows, long bytes, Measure measure, long borrowedAbove) {}

    /** The rows of a chunk that go to one batch. */
    private record Piece(Batch batch, Chunk chunk, int from, int to, boolean endsBatch) {
        void copy(int firstColumn, int stride) {
            Objects.requireNonNull(batch.buffers).append(chunk, from, to, firstColumn, stride);
        }
    }

    public BatchGatherer(Schema schema, Limits limits, Run run, Consumer<Batch> handOver) {
        this.schema = schema;
        this.limits = limits;
        this.run = run;
        this.handOver = handOver;
        this.own = new Batch.Pool(schema, 2 * limits.bytes);
        this.ahead = new Batch.Pool(schema, 2 * limits.bytes);
        this.reservation = MemoryBudget.of(run).newReservation();
    }

    /** Takes some rows, which need be valid only during the call. */
    public void add(Chunk chunk) {
        deliver(cut(chunk, false));
    }

    /** Takes all rows of a scan that has not been read yet, and counts them. An observer sees them in order, on any thread. */
    public long addAll(Dstream rows, Consumer<Chunk> observer) {
        if (!(rows instanceof MorselScan)) {
            return PipelinedWriter.writeEach(rows, observer.andThen(this::add), run);
        }
        Map<Long, List<Piece>> cutChunks = new ConcurrentHashMap<>();
        Cutting cutting = new Cutting(cutChunks, observer);
        try (Dstream copied = MorselScan.append(MorselScan.append(rows, cutting, run), new Copying(cutChunks), run)) {
            while (copied.next()) {
                deliver(Objects.requireNonNull(cutChunks.remove(numberIn(copied.chunk()))));
            }
        }
        return cutting.rows;
    }

    private static long numberIn(Chunk chunk) {
        return chunk.column(0).asLongs().raw(0);
    }

    private List<Piece> cut(Chunk chunk, boolean isAhead) {
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0; from < chunk.size(); ) {
            Batch batch = open;
            boolean isNew = batch.size == 0;
            int to = takeRows(chunk, from);
            boolean isFull = to < chunk.size() || batch.size == limits.rows || batch.bytes >= limits.bytes;
            if (isNew && isFull && batch.bytes > limits.borrowedAbove) {
                batch.borrowed = chunk.slice(from, to);
            } else if (isNew && isAhead && (!ahead.idle().isEmpty() || reserveBuffers())) {
                batch.buffers = ahead.take();
                batch.isCopiedAhead = true;
            }
            pieces.add(new Piece(batch, chunk, from, to, isFull));
            open = isFull ? new Batch() : batch;
            from = to;
        }
        return pieces;
    }

    /** Counts as many rows as the open batch has room for, and returns their end. An empty batch takes a row of any size. */
    private int takeRows(Chunk chunk, int from) {
        int last = from + Math.min(chunk.size() - from, limits.rows - open.size);
        int to = from;
        for (int step = last - from; step > 0; step = Math.min(step, last - to)) {
            long bytes = limits.measure.bytes(chunk, to, to + step);
            if (open.bytes + bytes <= limits.bytes || (open.size == 0 && step == 1)) {
                open.bytes += bytes;
                open.size += step;
                to += step;
            } else {
                step /= 2;
            }
        }
        return to;
    }

    private boolean reserveBuffers() {
        long more = reserved
                + Math.max(ahead.mostRetained(), open.bytes)
                + 2L * MemoryBudget.BYTES_PER_BUFFER * schema.size();
        if (more > reservation.limit()) {
            return false;
        }
        reserved = more;
        reservation.hold(reserved);
        return true;
    }

    private void deliver(List<Piece> pieces) {
        for (Piece piece : pieces) {
            Batch batch = piece.batch;
            if (!batch.isCopiedAhead && !batch.isBorrowed()) {
                batch.buffers = batch.buffers == null ? own.take() : batch.buffers;
                piece.copy(0, 1);
            }
            if (piece.endsBatch) {
                handOver.accept(batch);
            }
        }
    }

    /** Hands over the rows that have not filled a batch. */
    public void flush() {
        Batch last = open;
        if (last.size > 0) {
            open = new Batch();
            handOver.accept(last);
        }
    }

    @Override
    public void close() {
        reservation.release();
    }

    private final class Cutting extends BaseOperator {
        private final Map<Long, List<Piece>> cutChunks;
        private final Consumer<Chunk> observer;
        private long rows;

        Cutting(Map<Long, List<Piece>> cutChunks, Consumer<Chunk> observer) {
            super(NUMBER, 1);
            this.cutChunks = cutChunks;
            this.observer = observer;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private final LongColumnBuffer number = new LongColumnBuffer(Type.INT64);
                private Chunk chunk = Chunk.of(Schema.of());

                @Override
                public void prepare(Chunk input) {
                    chunk = input;
                }

                @Override
                public void takeTurn(int turn) {
                    observer.accept(chunk);
                    cutChunks.put(rows, cut(chunk, true));
                    number.resize(1)[0] = rows;
                    rows += chunk.size();
                }

                @Override
                public Chunk output() {
                    return Chunk.of(NUMBER, number.column());
                }
            };
        }
    }

    private final class Copying extends BaseOperator {
        private final Map<Long, List<Piece>> cutChunks;

        Copying(Map<Long, List<Piece>> cutChunks) {
            super(NUMBER, copyingTurns());
            this.cutChunks = cutChunks;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private Chunk number = Chunk.of(Schema.of());

                @Override
                public void prepare(Chunk input) {
                    number = input;
                }

                @Override
                public void takeTurn(int turn) {
                    for (Piece piece : Objects.requireNonNull(cutChunks.get(numberIn(number)))) {
                        if (piece.batch.isCopiedAhead) {
                            piece.copy(turn, turns());
                        }
                    }
                }

                @Override
                public Chunk output() {
                    return number;
                }
            };
        }
    }

    private int copyingTurns() {
        return Math.max(1, Math.min(Math.min(schema.size(), run.settings().threads()), MOST_COPYING_TURNS));
    }
}

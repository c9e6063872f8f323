package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.MorselSource;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Holds its rows until the input ends, and then puts them through a filter that could not run before. That filter only saves later
 * steps some work. So if the rows outgrow the memory they are not spilled, but passed on as they are.
 */
final class HoldBackOperator extends BaseOperator {
    private final MorselOperator filter;
    private final Run run;
    private final MemoryReservation reservation;
    private final Progress.Rows unread;
    private final long mostBytes;
    private Deque<Chunk> held = new ArrayDeque<>();
    private long heldBytes;
    private volatile boolean hasGivenUp;

    HoldBackOperator(Schema schema, MorselOperator filter, Run run) {
        super(schema, 1);
        this.filter = filter;
        this.run = run;
        this.unread = Progress.of(run).heldRows();
        this.reservation = MemoryBudget.of(run).newReservation();
        this.mostBytes = MemoryBudget.of(run).workspace();
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Holding();
    }

    @Override
    public Dstream finish() {
        return MorselScan.append(MorselScan.of(new HeldRows(), run), filter, run);
    }

    @Override
    public void rewind() {
        held = new ArrayDeque<>();
        heldBytes = 0;
        hasGivenUp = false;
        unread.setLeft(0);
        reservation.release();
    }

    @Override
    public void close() {
        rewind();
    }

    private long bytesOf(Chunk rows) {
        return rows.byteSize(0, rows.size()) + 2L * MemoryBudget.BYTES_PER_BUFFER * (schema.size() + 1);
    }

    private final class Holding implements Lane {
        /** What it has to pass on. */
        private Deque<Chunk> passing = new ArrayDeque<>();

        private long bytes;

        @Override
        public void prepare(Chunk rows) {
            passing.clear();
            bytes = hasGivenUp ? 0 : bytesOf(rows);
            passing.add(hasGivenUp ? rows : rows.copy());
        }

        @Override
        public void takeTurn(int turn) {
            if (hasGivenUp) {
                return;
            }
            unread.add(passing.element().size());
            held.add(passing.remove());
            heldBytes += bytes;
            if (heldBytes > mostBytes || !reservation.hold(heldBytes)) {
                passing = held;
                held = new ArrayDeque<>();
                reservation.release();
                unread.setLeft(0);
                hasGivenUp = true;
            }
        }

        @Override
        public @Nullable Chunk output() {
            return passing.poll();
        }

        @Override
        public boolean hasMore() {
            return !passing.isEmpty();
        }
    }

    /** It serves one pass, and frees the rows as it goes. */
    private final class HeldRows implements MorselSource {
        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public int lanes() {
            return MemoryBudget.of(run).ringSlots(schema.size());
        }

        @Override
        public Reader newReader() {
            return new Reader() {
                private @Nullable Chunk rows;

                @Override
                public boolean claim() {
                    rows = held.poll();
                    unread.complete(rows == null ? 0 : rows.size());
                    return rows != null;
                }

                @Override
                public @Nullable Chunk output() {
                    return rows;
                }
            };
        }

        @Override
        public void end() {
            reservation.release();
            filter.close();
        }

        @Override
        public void rewind() {}
    }
}

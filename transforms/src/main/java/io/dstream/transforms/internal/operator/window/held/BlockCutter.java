package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.OpenSegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of a stream, and cuts them into blocks as soon as some {@link Lookahead}s have seen enough. It ends the input's
 * pipeline, whose workers pack the rows. Where a block may end inside a morsel, that is packed as two pieces.
 */
final class BlockCutter implements Blocks {
    /** Rows that a block only looks at are worked on again in the next, so they may be just so many times its own. */
    private static final int MOST_CONTEXT = 4;

    private final PackedRows held;
    private final List<Lookahead> functions;
    private final boolean isOneBlock;
    private final boolean isOnWorkers;
    private final Dstream input;

    // Carried in the turn: the latest segment, and how many of the latest rows each function keeps waiting.
    private final OpenSegment segment = new OpenSegment();
    private final long[] waiting;

    /** For each morsel that has come and not yet been looked at, the block that would start at the first row of all. */
    private final Deque<Block> possible = new ArrayDeque<>();

    private @Nullable Block longest;
    private long cut;
    private boolean hasEnded;
    private @Nullable RuntimeException failure;

    BlockCutter(Dstream rows, PackedRows held, List<Lookahead> functions) {
        this.held = held;
        this.functions = functions;
        this.isOneBlock = !Replay.areLocal(functions)
                || !(rows.schema().isSegmented() || functions.stream().allMatch(Lookahead::looksNear));
        this.isOnWorkers = rows instanceof MorselScan;
        this.waiting = new long[functions.size()];
        this.input = MorselScan.append(rows, new Holder(), held.run());
    }

    @Override
    public @Nullable Block next() {
        while (!hasEnded || !possible.isEmpty()) {
            if (possible.isEmpty()) {
                readOn();
            } else {
                longest = possible.remove();
                if (longest.to() > cut && longest.end() - longest.to() <= MOST_CONTEXT * (longest.to() - cut)) {
                    return take(longest);
                }
            }
        }
        Block rest = failure == null ? held.all() : longest;
        if (rest != null && rest.to() > cut) {
            return take(rest);
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    private void readOn() {
        try {
            hasEnded = !input.next();
        } catch (RuntimeException thrown) {
            failure = thrown;
            hasEnded = true;
        }
    }

    private Block take(Block upTo) {
        Block block = new Block(held, cut, upTo.to(), upTo.end());
        cut = upTo.to();
        return block;
    }

    @Override
    public boolean mayReadAhead() {
        return isOnWorkers;
    }

    @Override
    public void rewind() {
        input.reset();
        segment.forget();
        Arrays.fill(waiting, 0);
        possible.clear();
        longest = null;
        cut = 0;
        hasEnded = false;
        failure = null;
    }

    @Override
    public void close() {
        input.close();
    }

    private final class Holder extends BaseOperator {
        Holder() {
            super(held.schema(), isOneBlock ? 0 : 1);
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new HoldingLane(morsel);
        }

        @Override
        public boolean readsAll() {
            return isOneBlock;
        }
    }

    private final class HoldingLane implements MorselOperator.Lane {
        private final Morsel morsel;
        private final PackedRows.Codec codec = held.newCodec();
        private @Nullable Chunk rows;

        // How many of the latest rows wait once these have come, and whether others depend on them.
        private long waitingRows;
        private boolean areLookedAt;

        HoldingLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
        }

        @Override
        public void takeTurn(int turn) {
            Chunk chunk = Objects.requireNonNull(rows);
            segment.pass(chunk);
            waitingRows = 0;
            for (int index = 0; index < waiting.length; index++) {
                waiting[index] = Math.min(segment.rows(), functions.get(index).waiting(chunk, waiting[index]));
                waitingRows = Math.max(waitingRows, waiting[index]);
            }
            areLookedAt = waitingRows < segment.rows();
        }

        /** Unless all must wait, the rows are passed on, so that the reader wakes and whatever reads ahead sees their size. */
        @Override
        public @Nullable Chunk output() {
            Chunk chunk = Objects.requireNonNull(rows);
            long waits = waitingRows;
            long lookedAt = areLookedAt ? waits : 0;
            int ready = (int) Math.max(chunk.size() - waits, 0);
            if (ready > 0 && ready < chunk.size()) {
                hold(chunk.slice(0, ready));
                hold(chunk.slice(ready, chunk.size()));
            } else {
                hold(chunk);
            }
            if (isOneBlock) {
                return null;
            }
            morsel.onDelivery(
                    () -> possible.add(new Block(held, 0, held.size() - waits, held.size() - waits + lookedAt)));
            return chunk;
        }

        private void hold(Chunk chunk) {
            PackedRows.Packed packed = codec.pack(chunk);
            morsel.onDelivery(() -> held.add(packed));
        }
    }
}

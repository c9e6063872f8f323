package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.Scratch;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.sort.ExternalSorter;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a sorter only the rows that will come first. Whenever it holds several times too many, it keeps the best, and from then on
 * the lanes turn away every row that does not beat the last of those. They also pass on no more than the best of each morsel, so
 * that rows which keep getting better cost little too.
 */
final class TopN extends BaseOperator {
    /** Beyond this, the rows that are held would be most of any table, and a whole sort is faster. */
    static final long MAX_LIMIT = 1 << 24;

    private static final int SURPLUS = 3;
    private static final int FEWEST_WORTH_PRUNING = 1 << 12;

    private final List<SortKey> order;
    private final BitSet columns;
    private final long limit;
    private final ExternalSorter target;
    private ExternalSorter candidates;
    private ExternalSorter survivors;

    /** The key of the last row that is good enough, among rows that come before any that a lane has. */
    private volatile long @Nullable [] worst;

    TopN(Schema schema, List<SortKey> order, Request request, ExternalSorter target) {
        super(schema, 0);
        this.order = order;
        this.columns = (BitSet) request.columns().clone();
        for (SortKey key : order) {
            columns.set(key.position());
        }
        this.limit = request.limit();
        this.target = target;
        this.candidates = new ExternalSorter(schema, columns, order, request.run());
        this.survivors = new ExternalSorter(schema, columns, order, request.run());
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Sieve(morsel);
    }

    @Override
    public @Nullable Dstream finish() {
        handOver(target::add);
        candidates.clear();
        return null;
    }

    @Override
    public void rewind() {
        close();
    }

    @Override
    public void close() {
        worst = null;
        candidates.clear();
        survivors.clear();
        target.clear();
    }

    private void offer(Chunk rows) {
        candidates.add(rows);
        if (candidates.size() >= Math.max(SURPLUS * limit, FEWEST_WORTH_PRUNING)) {
            KeyEncoder last = new KeyEncoder(order);
            handOver(best -> {
                survivors.add(best);
                last.encode(best.slice(best.size() - 1, best.size()));
            });
            worst = last.size() == 0 ? null : last.copy(0);
            ExternalSorter emptied = candidates;
            emptied.clear();
            candidates = survivors;
            survivors = emptied;
        }
    }

    private void handOver(Consumer<Chunk> taker) {
        try (Dstream sorted = candidates.sorted()) {
            for (long left = limit;
                    left > 0 && sorted.next();
                    left -= sorted.chunk().size()) {
                taker.accept(sorted.chunk()
                        .slice(0, (int) Math.min(left, sorted.chunk().size())));
            }
        }
    }

    private final class Sieve implements Lane {
        private final Morsel morsel;
        private final KeyEncoder keys = new KeyEncoder(order);
        private final Selection better = new Selection();
        private final ChunkBuffer gathered = new ChunkBuffer(schema, columns);
        private final SplittableRandom random = new SplittableRandom();
        private int[] ranked = {};

        Sieve(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk rows) {
            keepBeating(worst, rows);
            if (better.size() > limit) {
                int firstOut = rowAt((int) limit);
                better.keepIf(row -> comesBefore(row, firstOut));
            }
            if (better.size() > 0) {
                // A copy, since a long morsel is prepared in pieces before any is delivered.
                Chunk kept = gathered.filter(rows, better).copy();
                morsel.onDelivery(() -> deliver(kept));
            }
        }

        /** Tries the rows again, so that those which are offered do not depend on how far this lane ran ahead. */
        private void deliver(Chunk rows) {
            keepBeating(worst, rows);
            offer(gathered.filter(rows, better));
        }

        private void keepBeating(long @Nullable [] key, Chunk rows) {
            keys.encode(rows);
            better.clear();
            for (int row = 0; row < rows.size(); row++) {
                if (key == null || keys.compare(row, key) < 0) {
                    better.add(row);
                }
            }
        }

        private boolean comesBefore(int row, int other) {
            int byKey = keys.compare(row, keys, other);
            return byKey == 0 ? row < other : byKey < 0;
        }

        /** Returns the selected row that has so many before it in the order, by Hoare's selection. */
        private int rowAt(int place) {
            ranked = Scratch.atLeast(ranked, better.size());
            for (int index = 0; index < better.size(); index++) {
                ranked[index] = better.get(index);
            }
            for (int from = 0, to = better.size(); ; ) {
                int split = partition(from, to);
                if (split == place) {
                    return ranked[split];
                }
                from = split < place ? split + 1 : from;
                to = split < place ? to : split;
            }
        }

        /** Moves a random row to its place in a range, with those that come before it to its left, and returns that place. */
        private int partition(int from, int to) {
            swap(random.nextInt(from, to), to - 1);
            int split = from;
            for (int index = from; index < to - 1; index++) {
                if (comesBefore(ranked[index], ranked[to - 1])) {
                    swap(index, split++);
                }
            }
            swap(split, to - 1);
            return split;
        }

        private void swap(int index, int other) {
            int row = ranked[index];
            ranked[index] = ranked[other];
            ranked[other] = row;
        }

        @Override
        public @Nullable Chunk output() {
            return null;
        }
    }
}

package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import io.dstream.transforms.step.Projection;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code rank(x)}: one more than the number of smaller values in the group, or for {@code dense_rank} of distinct ones. A null has no rank. The values are sorted, and their
 * ranks written into an array by the numbers of their rows, or sorted back if that does not fit.
 */
final class Ranks implements Lookahead {
    private static final int MOST_ROWS_IN_ARRAY = 1 << 30;

    private final RowNumbering numbering;
    private final BitSet reads;
    private final int position;
    private final boolean isDense;

    // Among the numbered rows.
    private final int[] groupKeys;
    private final int[] sortKeys;

    Ranks(Schema input, int[] keys, int position, boolean isDense) {
        this.numbering = new RowNumbering(input);
        this.reads = ColumnNames.union(ColumnNames.setOf(keys), position);
        this.position = position;
        this.isDense = isDense;
        this.groupKeys = HeldPasses.withinSegments(numbering, keys);
        this.sortKeys = IntStream.concat(IntStream.of(groupKeys), IntStream.of(position))
                .toArray();
    }

    @Override
    public BitSet reads() {
        return reads;
    }

    @Override
    public long buffers() {
        return SortOperator.buffers(sortKeys.length) + SortOperator.buffers(1);
    }

    @Override
    public Results resolve(Block block) {
        Run run = block.run();
        MemoryReservation reservation = MemoryBudget.of(run).newReservation();
        boolean fits = block.size() <= MOST_ROWS_IN_ARRAY && block.size() * Integer.BYTES <= reservation.limit() / 2;
        Request numbers = new Request(run, ColumnNames.setOf(numbering.row()));
        Ranker ranker = new Ranker(HeldPasses.appending(numbering.schema(), List.of(Type.INT64)));
        Dstream ranked = MorselScan.append(HeldPasses.sort(block.scanNumbered(reads), numbers, sortKeys), ranker, run);
        if (!fits) {
            return StoredResults.sortedBack(ranked, block, false, new RowFailures.First());
        }
        reservation.hold(block.size() * Integer.BYTES);
        int[] ranks = new int[(int) block.size()];
        try {
            HeldPasses.drain(ranked, 0, run, morsel -> chunk -> scatter(chunk, ranks));
        } catch (RuntimeException failure) {
            reservation.release();
            throw failure;
        }
        return new InArray(ranks, reservation);
    }

    private void scatter(Chunk ranked, int[] ranks) {
        LongColumn rows = (LongColumn) ranked.column(numbering.row());
        LongColumn values = (LongColumn) ranked.column(numbering.schema().size());
        for (int row = 0; row < ranked.size(); row++) {
            ranks[(int) rows.raw(row)] = (int) values.raw(row);
        }
    }

    private final class InArray implements Results {
        private final int[] ranks;
        private final MemoryReservation reservation;

        InArray(int[] ranks, MemoryReservation reservation) {
            this.ranks = ranks;
            this.reservation = reservation;
        }

        @Override
        public Lookup newLookup() {
            LongColumnBuffer result = new LongColumnBuffer(Type.INT64);
            return (rows, first) -> {
                long[] values = result.resize(rows.size());
                for (int row = 0; row < rows.size(); row++) {
                    values[row] = ranks[(int) first + row];
                }
                result.addNullsOf(rows.column(position));
                return new WholeAnswer(List.of(result.column()), null);
            };
        }

        @Override
        public void close() {
            reservation.release();
        }
    }

    /** Ranks sorted rows. Each lane ranks its own as if they started a group, and its turn mends those of the first group. */
    private final class Ranker extends BaseOperator {
        private final Projection output;

        // Of the latest row.
        private long @Nullable [] lastGroup;
        private long[] lastValue = {};
        private long lastRank;
        private long rowsOfGroup;

        Ranker(Projection output) {
            super(output.schema(), 1);
            this.output = output;
        }

        @Override
        public boolean readsAll() {
            return true;
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new RankingLane();
        }

        private final class RankingLane implements Lane {
            private final KeyEncoder groups = KeyEncoder.of(groupKeys);
            private final KeyEncoder values = KeyEncoder.of(position);
            private final LongColumnBuffer result = new LongColumnBuffer(Type.INT64);
            private @Nullable Chunk rows;
            private long[] ranks = {};
            private int firstEnd;
            private int lastStart;

            // The rows of the first group that came before these, and the rank of its first value.
            private long earlierRows;
            private long firstRank;

            @Override
            public void prepare(Chunk chunk) {
                rows = chunk;
                groups.encode(chunk);
                values.encode(chunk);
                ranks = result.resize(chunk.size());
                firstEnd = groups.rangeEnd(0);
                for (int start = 0, end; start < chunk.size(); start = end) {
                    lastStart = start;
                    end = groups.rangeEnd(start);
                    rank(start, end);
                }
            }

            private void rank(int start, int end) {
                ranks[start] = 1;
                for (int row = start + 1; row < end; row++) {
                    long next = isDense ? ranks[row - 1] + 1 : row - start + 1;
                    ranks[row] = values.compare(row, values, row - 1) == 0 ? ranks[row - 1] : next;
                }
            }

            @Override
            public void takeTurn(int turn) {
                int last = groups.size() - 1;
                boolean goesOn = lastGroup != null && groups.compare(0, lastGroup) == 0;
                earlierRows = goesOn ? rowsOfGroup : 0;
                long next = (isDense && goesOn ? lastRank : earlierRows) + 1;
                firstRank = goesOn && values.compare(0, lastValue) == 0 ? lastRank : next;
                lastGroup = groups.copy(last);
                lastValue = values.copy(last);
                lastRank = lastStart == 0 ? mended(last) : ranks[last];
                rowsOfGroup = (lastStart == 0 ? earlierRows : 0) + groups.size() - lastStart;
            }

            private long mended(int row) {
                return ranks[row] == 1 || isDense ? firstRank + ranks[row] - 1 : earlierRows + ranks[row];
            }

            @Override
            public Chunk output() {
                Chunk chunk = Objects.requireNonNull(rows);
                for (int row = 0; row < firstEnd; row++) {
                    ranks[row] = mended(row);
                }
                result.addNullsOf(chunk.column(position));
                return output.apply(chunk, result.column());
            }
        }
    }
}

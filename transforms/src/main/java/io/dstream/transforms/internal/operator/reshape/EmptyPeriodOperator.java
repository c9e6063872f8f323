package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.transforms.internal.function.bind.Aggregation;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds the periods that have no rows to those that do, which come in order, with the number of their group as one more column. Its
 * turn only passes the last period on to the next morsel.
 */
final class EmptyPeriodOperator extends BaseOperator {
    /** About the most that the empty periods of one chunk take. */
    private static final int MOST_BYTES_ADDED = 1 << 20;

    private final int timePosition;
    private final Supplier<PeriodClock> newClock;
    private final Supplier<Aggregation> newAggregation;
    private final long mostBytes;
    private long lastGroup = -1;
    private long lastStart;

    /** The schema is that of the aggregation, whose keys come first and end with the time. */
    EmptyPeriodOperator(
            Schema schema,
            int timePosition,
            Supplier<PeriodClock> newClock,
            Supplier<Aggregation> newAggregation,
            Run run) {
        super(schema, 1);
        this.timePosition = timePosition;
        this.newClock = newClock;
        this.newAggregation = newAggregation;
        this.mostBytes = Math.min(MemoryBudget.of(run).slot() / 8, MOST_BYTES_ADDED);
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new FillingLane();
    }

    @Override
    public void rewind() {
        lastGroup = -1;
    }

    private final class FillingLane implements Lane {
        private final PeriodClock clock = newClock.get();
        private final Aggregation aggregation = newAggregation.get();
        private final LongColumnBuffer ticks =
                new LongColumnBuffer(schema.field(timePosition).type());
        private final LongColumnBuffer emptyStarts = new LongColumnBuffer(ticks.type());

        /** For each empty period, the row that it comes before. */
        private final Selection followers = new Selection();

        private final ChunkBuffer repeated = new ChunkBuffer(schema);
        private final ChunkBuffer filled = new ChunkBuffer(schema);
        private Chunk rows = Chunk.empty(schema);
        private LongColumn groups = ticks.column();
        private LongColumn times = groups;

        /** For each row that follows another of its group, the start of the period before its own. */
        private long @Nullable [] before;

        private int row;

        // The last period that was handed out.
        private long group;
        private long start;

        @Override
        public void prepare(Chunk numbered) {
            rows = numbered.with(schema, Arrays.copyOf(numbered.columns(), schema.size()));
            groups = (LongColumn) numbered.column(schema.size());
            times = (LongColumn) numbered.column(timePosition);
            before = null;
            row = 0;
        }

        @Override
        public void takeTurn(int turn) {
            group = lastGroup;
            start = lastStart;
            lastGroup = groups.raw(rows.size() - 1);
            lastStart = times.raw(rows.size() - 1);
        }

        @Override
        public Chunk output() {
            long[] previous = before == null ? findPeriodsBefore() : before;
            before = previous;
            int from = row;
            emptyStarts.clear();
            followers.clear();
            for (long bytes = 0; row < rows.size() && bytes <= mostBytes; ) {
                if (groups.raw(row) == group && previous[row] > start) {
                    start = clock.after(start, times.raw(row));
                    emptyStarts.append(start);
                    followers.add(row);
                    bytes += rows.byteSize(row, row + 1);
                } else {
                    group = groups.raw(row);
                    start = times.raw(row++);
                }
            }
            return followers.size() == 0 ? rows.slice(from, row) : withEmpties(from);
        }

        /** Only a tick between two periods is sure to be within the range of the type, so no other is asked about. */
        private long[] findPeriodsBefore() {
            long[] values = ticks.resize(rows.size());
            for (int index = 0; index < rows.size(); index++) {
                values[index] = times.raw(index) - 1;
                if (times.isNull(index) || groups.raw(index) != (index == 0 ? group : groups.raw(index - 1))) {
                    ticks.setNull(index);
                }
            }
            LongColumn starts = clock.startsOf(ticks.column());
            for (int index = 0; index < rows.size(); index++) {
                values[index] = starts.isNull(index) ? Long.MIN_VALUE : starts.raw(index);
            }
            return values;
        }

        private Chunk withEmpties(int from) {
            int[] places = new int[followers.size()];
            Arrays.setAll(places, followers::get);
            Column[] keys =
                    Arrays.copyOf(repeated.gather(rows, places, places.length).columns(), timePosition + 1);
            keys[timePosition] = emptyStarts.column();
            filled.clear();
            filled.append(aggregation.resultsOfNoRows(keys), 0, places.length);
            filled.append(rows, from, row);
            int[] order = new int[filled.size()];
            for (int place = 0, empty = 0, next = from; place < order.length; place++) {
                order[place] = empty < places.length && places[empty] == next ? empty++ : places.length + next++ - from;
            }
            return repeated.gather(filled.chunk(), order, order.length);
        }

        @Override
        public boolean hasMore() {
            return row < rows.size();
        }
    }
}

package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds the periods that have no rows to those that do, which come in order with a segment for each group. */
final class EmptyPeriodOperator extends Transform {
    private static final int MAX_ROWS_AT_ONCE = 1024;

    private final int timePosition;
    private final @Nullable PeriodClock clock;
    private final Aggregation aggregation;
    private final ChunkBuffer repeated;
    private final LongColumnBuffer starts;
    private final int[] sameRow = new int[MAX_ROWS_AT_ONCE];
    private @Nullable Chunk chunk;
    private int row;

    // The last period that was handed out.
    private long group = -1;
    private long start;

    /** The keys come first, and end with the time. Columns before those of the output are dropped. With no clock, none is added. */
    EmptyPeriodOperator(
            Dstream periods, Schema output, int timePosition, @Nullable PeriodClock clock, Aggregation aggregation) {
        super(periods, output);
        this.timePosition = timePosition;
        this.clock = clock;
        this.aggregation = aggregation;
        this.repeated = new ChunkBuffer(periods.schema());
        this.starts = new LongColumnBuffer(periods.schema().field(timePosition).type());
    }

    @Override
    protected @Nullable Chunk produce() {
        if (chunk == null || row == chunk.size()) {
            chunk = nextInput();
            row = 0;
        }
        if (chunk == null) {
            return null;
        }
        int from = row;
        while (row < chunk.size() && !hasEmptyBefore(chunk, row)) {
            group = chunk.segments().raw(row);
            start = times(chunk).raw(row++);
        }
        Column[] columns = row > from || clock == null
                ? chunk.slice(from, row).columns()
                : empties(chunk, clock).columns();
        return Chunk.of(schema(), Arrays.copyOfRange(columns, columns.length - schema().size(), columns.length));
    }

    private LongColumn times(Chunk periods) {
        return (LongColumn) periods.column(timePosition);
    }

    private boolean hasEmptyBefore(Chunk periods, int next) {
        LongColumn times = times(periods);
        return clock != null
                && periods.segments().raw(next) == group
                && !times.isNull(next)
                && clock.after(start, times.raw(next)) < times.raw(next);
    }

    private Chunk empties(Chunk periods, PeriodClock steps) {
        long end = times(periods).raw(row);
        starts.clear();
        for (long next = steps.after(start, end);
                next < end && starts.size() < MAX_ROWS_AT_ONCE;
                next = steps.after(start, end)) {
            starts.append(next);
            start = next;
        }
        Column[] keys = Arrays.copyOf(
                repeated.gather(periods.slice(row, row + 1), sameRow, starts.size())
                        .columns(),
                timePosition + 1);
        keys[timePosition] = starts.column();
        return aggregation.resultsOfNoRows(keys);
    }

    @Override
    protected void forget() {
        chunk = null;
        group = -1;
    }
}

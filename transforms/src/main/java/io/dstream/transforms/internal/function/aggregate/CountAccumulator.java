package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCount;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code count}: the values that are not null. */
class CountAccumulator extends Accumulator {
    static final int COUNT = 0;

    CountAccumulator() {
        super(Type.INT64, 1);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingCount();
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new CountAccumulator();
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        boolean mayHaveNulls = values.mayHaveNulls();
        if (rows.areFewLargeGroups && !mayHaveNulls) {
            for (int group = 0; group < rows.groupCount(); group++) {
                increase(group, COUNT, rows.sizeOf(group));
            }
            return;
        }
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            increase(rows.groups[row], COUNT, mayHaveNulls && values.isNull(row) ? 0 : 1);
        }
    }

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {
        for (int range = 0; range < ranges.ranges; range++) {
            int from = ranges.bounds[range];
            int to = ranges.bounds[range + 1];
            increase(ranges.firstGroup + range, COUNT, count(arguments, from, to));
        }
    }

    int count(Column[] arguments, int from, int to) {
        Column values = arguments[0];
        int count = to - from;
        for (int row = from; values.mayHaveNulls() && row < to; row++) {
            count -= values.isNull(row) ? 1 : 0;
        }
        return count;
    }

    @Override
    final void mergeGroup(int group, Accumulator other, int otherGroup) {
        increase(group, COUNT, other.get(otherGroup, COUNT));
    }

    @Override
    final void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            ((LongColumnBuffer) out).append(get(group, COUNT));
        }
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCountDistinct;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code count_distinct}. It counts the marked rows, so that even the values of one group are hashed by many threads. */
final class CountDistinctAccumulator extends CountAccumulator {
    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return MovingCountDistinct::new;
    }

    @Override
    public boolean takesMarks() {
        return true;
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new CountDistinctAccumulator();
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        LongColumn marks = (LongColumn) arguments[1];
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            increase(rows.groups[row], COUNT, arguments[0].isNull(row) ? 0 : marks.raw(row));
        }
    }

    @Override
    int count(Column[] arguments, int from, int to) {
        LongColumn marks = (LongColumn) arguments[1];
        int count = 0;
        for (int row = from; row < to; row++) {
            count += arguments[0].isNull(row) ? 0 : (int) marks.raw(row);
        }
        return count;
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFirstLast;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code last}. Like {@link FirstAccumulator} it keeps a null, so that several of them describe one row. */
final class LastAccumulator extends ValueAccumulator {
    LastAccumulator(Type type, @Nullable GroupMemory memory) {
        super(type, memory);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFirstLast(type(), true);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new LastAccumulator(type(), memory);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        for (int index = rows.from; index < rows.to; index++) {
            keep(rows.groups[rows.rows[index]], arguments[0], rows.rows[index]);
        }
    }

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {
        for (int range = 0; range < ranges.ranges; range++) {
            keep(ranges.firstGroup + range, arguments[0], ranges.bounds[range + 1] - 1);
        }
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFirstLast;
import java.util.function.Function;

/** {@code last}. Like {@link FirstAccumulator} it keeps a null, so that several of them describe one row. */
final class LastAccumulator extends ValueAccumulator {
    LastAccumulator(Type type) {
        super(type);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFirstLast(type(), true);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        for (int range = 0; range < ranges.count(); range++) {
            keep(ranges.group(range), arguments[0], ranges.end(range) - 1);
        }
    }
}

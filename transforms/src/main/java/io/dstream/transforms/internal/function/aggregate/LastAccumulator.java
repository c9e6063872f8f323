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
    public void add(Column[] arguments, GroupRanges runs) {
        for (int run = 0; run < runs.count(); run++) {
            keep(runs.group(run), arguments[0], runs.end(run) - 1);
        }
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCount;
import java.util.function.Function;

/** {@code count}: the values that are not null. */
final class CountAccumulator extends Accumulator {
    private static final int COUNT = 0;

    CountAccumulator() {
        super(Type.INT64, 1);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingCount();
    }

    @Override
    public void add(Column[] arguments, GroupRanges runs) {
        Column values = arguments[0];
        if (runs.areRows()) {
            addRows(values, runs);
        } else {
            addRuns(values, runs);
        }
    }

    private void addRows(Column values, GroupRanges runs) {
        for (int row = 0; row < runs.count(); row++) {
            set(runs.group(row), COUNT, get(runs.group(row), COUNT) + (values.isNull(row) ? 0 : 1));
        }
    }

    private void addRuns(Column values, GroupRanges runs) {
        for (int run = 0; run < runs.count(); run++) {
            int count = runs.end(run) - runs.start(run);
            if (values.mayHaveNulls()) {
                for (int row = runs.start(run); row < runs.end(run); row++) {
                    count -= values.isNull(row) ? 1 : 0;
                }
            }
            set(runs.group(run), COUNT, get(runs.group(run), COUNT) + count);
        }
    }

    @Override
    public void finish(KernelCall batch, int first) {
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            int group = first + row;
            out[row] = get(group, COUNT);
        }
    }
}

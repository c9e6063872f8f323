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
    public void add(Column[] arguments, GroupRanges ranges) {
        if (ranges.areRows()) {
            addRows(arguments[0], ranges);
        } else {
            addRanges(arguments[0], ranges);
        }
    }

    private void addRows(Column values, GroupRanges ranges) {
        for (int row = 0; row < ranges.count(); row++) {
            set(ranges.group(row), COUNT, get(ranges.group(row), COUNT) + (values.isNull(row) ? 0 : 1));
        }
    }

    private void addRanges(Column values, GroupRanges ranges) {
        for (int range = 0; range < ranges.count(); range++) {
            int count = ranges.end(range) - ranges.start(range);
            if (values.mayHaveNulls()) {
                for (int row = ranges.start(range); row < ranges.end(range); row++) {
                    count -= values.isNull(row) ? 1 : 0;
                }
            }
            set(ranges.group(range), COUNT, get(ranges.group(range), COUNT) + count);
        }
    }

    @Override
    public void finish(KernelCall batch, int first) {
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = get(first + row, COUNT);
        }
    }
}

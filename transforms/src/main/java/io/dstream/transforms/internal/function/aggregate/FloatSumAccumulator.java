package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.CompensatedSum;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFloatSum;
import java.util.function.Function;

/** {@code sum} and {@code mean} of floats, as a {@link CompensatedSum}. */
final class FloatSumAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int SUM = 1;
    private static final int LOST = 2;

    private final boolean isMean;

    FloatSumAccumulator(boolean isMean) {
        super(Type.FLOAT64, 3);
        this.isMean = isMean;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFloatSum(isMean);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        DoubleColumn values = (DoubleColumn) arguments[0];
        if (ranges.areRows()) {
            addRows(values, ranges);
            return;
        }
        for (int range = 0; range < ranges.count(); range++) {
            add(values, ranges.start(range), ranges.end(range), ranges.group(range));
        }
    }

    private void addRows(DoubleColumn values, GroupRanges ranges) {
        for (int row = 0; row < ranges.count(); row++) {
            if (!values.isNull(row)) {
                int group = ranges.group(row);
                double sum = getDouble(group, SUM);
                set(group, COUNT, get(group, COUNT) + 1);
                setDouble(group, SUM, sum + values.raw(row));
                setDouble(group, LOST, getDouble(group, LOST) + CompensatedSum.roundingError(sum, values.raw(row)));
            }
        }
    }

    private void add(DoubleColumn values, int from, int to, int group) {
        boolean mayHaveNulls = values.mayHaveNulls();
        double sum = getDouble(group, SUM);
        double lost = getDouble(group, LOST);
        int nulls = 0;
        for (int row = from; row < to; row++) {
            if (mayHaveNulls && values.isNull(row)) {
                nulls++;
                continue;
            }
            lost += CompensatedSum.roundingError(sum, values.raw(row));
            sum += values.raw(row);
        }
        set(group, COUNT, get(group, COUNT) + (to - from - nulls));
        setDouble(group, SUM, sum);
        setDouble(group, LOST, lost);
    }

    @Override
    public void finish(KernelCall batch, int first) {
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            int group = first + row;
            long count = get(group, COUNT);
            double total = CompensatedSum.total(getDouble(group, SUM), getDouble(group, LOST));
            out[row] = isMean ? total / (double) count : total;
            if (count == 0) {
                batch.setNull(row);
            }
        }
    }
}

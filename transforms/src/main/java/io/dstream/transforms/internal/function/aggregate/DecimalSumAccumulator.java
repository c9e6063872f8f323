package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingDecimalSum;
import java.util.function.Function;

/** {@code sum} and {@code mean} of decimals. It counts how often 128 bits wrap, so only the final total can overflow. */
final class DecimalSumAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int WRAPS = 3;

    private final int scale;
    private final Int128 total = new Int128();

    DecimalSumAccumulator(Type values, Type result) {
        super(result, 4);
        this.scale = values.scale();
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingDecimalSum(type());
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        for (int range = 0; range < ranges.count(); range++) {
            add(arguments[0], ranges.start(range), ranges.end(range), ranges.group(range));
        }
    }

    private void add(Column values, int from, int to, int group) {
        long count = get(group, COUNT);
        total.set(get(group, HIGH), get(group, LOW));
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                count++;
                long high = Decimals.high(values, row);
                if (!total.add(high, Decimals.low(values, row))) {
                    set(group, WRAPS, get(group, WRAPS) + (high < 0 ? -1 : 1));
                }
            }
        }
        set(group, COUNT, count);
        set(group, HIGH, total.high());
        set(group, LOW, total.low());
    }

    @Override
    public void finish(KernelCall batch, int first) {
        for (int row = 0; row < batch.size(); row++) {
            int group = first + row;
            total.set(get(group, HIGH), get(group, LOW));
            if (get(group, COUNT) == 0) {
                batch.result().appendNull();
            } else if (batch.result() instanceof DoubleColumnBuffer means) {
                means.append(AggregateMath.decimalMean(total, get(group, WRAPS), scale, get(group, COUNT)));
            } else if (!batch.appendDecimal(total, get(group, WRAPS) == 0) && batch.matters(row)) {
                throw batch.failure(row, "the sum overflows " + type() + ". Cast the values to float64 first.");
            }
        }
    }
}

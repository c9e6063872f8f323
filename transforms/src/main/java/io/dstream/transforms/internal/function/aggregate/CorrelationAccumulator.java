package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCorrelation;
import java.util.function.Function;

/** {@code corr}: Pearson's correlation over the rows that have both values. It works on distances, as {@link VarianceAccumulator} does. */
final class CorrelationAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int PRODUCTS = 1;

    // Each of these is followed by the same word for the second argument.
    private static final int ORIGIN = 2;
    private static final int MEAN = 4;
    private static final int SQUARES = 6;

    CorrelationAccumulator() {
        super(Type.FLOAT64, 8);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingCorrelation();
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        Column xs = arguments[0];
        Column ys = arguments[1];
        for (int range = 0; range < ranges.count(); range++) {
            int group = ranges.group(range);
            for (int row = ranges.start(range); row < ranges.end(range); row++) {
                if (!xs.isNull(row) && !ys.isNull(row)) {
                    set(group, COUNT, get(group, COUNT) + 1);
                    double x = distance(xs, row, group, 0);
                    double y = distance(ys, row, group, 1);
                    double oldXMean = update(x, group, 0);
                    update(y, group, 1);
                    double product = RunningVariance.addedProduct(x, oldXMean, y, getDouble(group, MEAN + 1));
                    setDouble(group, PRODUCTS, getDouble(group, PRODUCTS) + product);
                }
            }
        }
    }

    private double distance(Column values, int row, int group, int side) {
        boolean isFirst = get(group, COUNT) == 1;
        if (values instanceof DoubleColumn floats) {
            if (isFirst) {
                setDouble(group, ORIGIN + side, floats.raw(row));
            }
            return floats.raw(row) - getDouble(group, ORIGIN + side);
        }
        long value = ((LongColumn) values).raw(row) ^ (TypeRules.isUint64(values.type()) ? Long.MIN_VALUE : 0);
        if (isFirst) {
            set(group, ORIGIN + side, value);
        }
        return VarianceAccumulator.distance(value, get(group, ORIGIN + side));
    }

    /** Adds a distance to one side, and returns the mean of those before it. */
    private double update(double distance, int group, int side) {
        double oldMean = getDouble(group, MEAN + side);
        double mean = RunningVariance.nextMean(oldMean, distance, get(group, COUNT));
        double square = RunningVariance.addedProduct(distance, oldMean, distance, mean);
        setDouble(group, MEAN + side, mean);
        setDouble(group, SQUARES + side, getDouble(group, SQUARES + side) + square);
        return oldMean;
    }

    @Override
    public void finish(KernelCall batch, int first) {
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            int group = first + row;
            out[row] = AggregateMath.correlation(
                    getDouble(group, PRODUCTS), getDouble(group, SQUARES), getDouble(group, SQUARES + 1));
            if (get(group, COUNT) < 2) {
                batch.setNull(row);
            }
        }
    }
}

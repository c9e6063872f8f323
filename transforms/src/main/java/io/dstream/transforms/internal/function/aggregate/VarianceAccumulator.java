package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingVariance;
import java.util.function.Function;

/**
 * {@code var} and {@code sd}, by Welford's method. It works on distances from a group's first value, so that a large
 * offset costs no digits, even in integers that no double holds.
 */
final class VarianceAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int ORIGIN = 1;
    private static final int MEAN = 2;
    private static final int SQUARES = 3;

    /** Only for decimals, whose origin has two halves. */
    private static final int ORIGIN_HIGH = 4;

    private final boolean takesRoot;

    /** The result is a float64 or, for the deviation of times, a duration to the nearest tick. */
    VarianceAccumulator(Type values, boolean takesRoot) {
        super(values.hasUnit() ? Type.DURATION.withUnit(values.unit()) : Type.FLOAT64, values.isDecimal() ? 5 : 4);
        this.takesRoot = takesRoot;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingVariance(argument, type(), takesRoot);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        Column values = arguments[0];
        if (ranges.areRows() && values instanceof DoubleColumn floats) {
            addFloatRows(floats, ranges);
            return;
        }
        if (values.type().isDecimal()) {
            addDecimals(values, ranges);
            return;
        }
        for (int range = 0; range < ranges.count(); range++) {
            if (values instanceof DoubleColumn floats) {
                addFloats(floats, ranges.start(range), ranges.end(range), ranges.group(range));
            } else {
                addLongs((LongColumn) values, ranges.start(range), ranges.end(range), ranges.group(range));
            }
        }
    }

    private void addFloats(DoubleColumn values, int from, int to, int group) {
        for (int row = from; row < to; row++) {
            addFloat(values, row, group);
        }
    }

    private void addFloatRows(DoubleColumn values, GroupRanges ranges) {
        for (int row = 0; row < ranges.count(); row++) {
            addFloat(values, row, ranges.group(row));
        }
    }

    private void addFloat(DoubleColumn values, int row, int group) {
        if (!values.isNull(row)) {
            if (get(group, COUNT) == 0) {
                setDouble(group, ORIGIN, values.raw(row));
            }
            addDistance(group, values.raw(row) - getDouble(group, ORIGIN));
        }
    }

    private void addLongs(LongColumn values, int from, int to, int group) {
        long flip = TypeRules.isUint64(values.type()) ? Long.MIN_VALUE : 0;
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                long value = values.raw(row) ^ flip;
                if (get(group, COUNT) == 0) {
                    set(group, ORIGIN, value);
                }
                addDistance(group, distance(value, get(group, ORIGIN)));
            }
        }
    }

    private void addDecimals(Column values, GroupRanges ranges) {
        Int128 number = new Int128();
        for (int range = 0; range < ranges.count(); range++) {
            for (int row = ranges.start(range); row < ranges.end(range); row++) {
                if (!values.isNull(row)) {
                    addDecimal(values, row, ranges.group(range), number);
                }
            }
        }
    }

    private void addDecimal(Column values, int row, int group, Int128 number) {
        int scale = values.type().scale();
        if (get(group, COUNT) == 0) {
            set(group, ORIGIN_HIGH, number.read(values, row).negate().high());
            set(group, ORIGIN, number.low());
        }
        // The origin is kept negated. A distance too large for 128 bits has no offset to speak of.
        boolean fits = number.read(values, row).add(get(group, ORIGIN_HIGH), get(group, ORIGIN));
        addDistance(
                group,
                fits
                        ? number.toDouble(scale)
                        : number.read(values, row).toDouble(scale)
                                + number.set(get(group, ORIGIN_HIGH), get(group, ORIGIN))
                                        .toDouble(scale));
    }

    static double distance(long value, long origin) {
        long distance = value - origin;
        boolean overflows = ((value ^ origin) & (value ^ distance)) < 0;
        return overflows ? (double) value - (double) origin : (double) distance;
    }

    private void addDistance(int group, double distance) {
        long count = get(group, COUNT) + 1;
        double oldMean = getDouble(group, MEAN);
        double mean = RunningVariance.nextMean(oldMean, distance, count);
        double square = RunningVariance.addedProduct(distance, oldMean, distance, mean);
        set(group, COUNT, count);
        setDouble(group, MEAN, mean);
        setDouble(group, SQUARES, getDouble(group, SQUARES) + square);
    }

    @Override
    public void finish(KernelCall batch, int first) {
        if (type().isFloat()) {
            double[] out = batch.doubles();
            for (int row = 0; row < batch.size(); row++) {
                out[row] = result(first + row, batch, row);
            }
            return;
        }
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            double ticks = result(first + row, batch, row);
            if (ticks >= 0x1p63 && batch.matters(row)) {
                throw batch.failure(row, "the deviation overflows " + type() + ". Filter the extreme times out.");
            }
            out[row] = Math.round(ticks);
        }
    }

    private double result(int group, KernelCall batch, int row) {
        long count = get(group, COUNT);
        if (count < 2) {
            batch.setNull(row);
            return 0;
        }
        double variance = getDouble(group, SQUARES) / (double) (count - 1);
        return takesRoot ? Math.sqrt(variance) : variance;
    }
}

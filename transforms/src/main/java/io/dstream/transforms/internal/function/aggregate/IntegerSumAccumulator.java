package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CastAdvice;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingIntegerSum;
import java.math.BigInteger;
import java.util.function.Function;

/** {@code sum} and {@code mean} of integers and times. It adds in 128 bits, so only the final total can overflow. */
final class IntegerSumAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final long LOWER_HALF = 0xFFFF_FFFFL;

    private final boolean isMean;

    /** A mean is a float64, or a time to the nearest tick. */
    IntegerSumAccumulator(Type result, boolean isMean) {
        super(result, 3);
        this.isMean = isMean;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingIntegerSum(argument, type(), isMean);
    }

    @Override
    public void add(Column[] arguments, GroupRanges ranges) {
        Column values = arguments[0];
        long upperMask = TypeRules.isUint64(values.type()) ? LOWER_HALF : -1;
        if (ranges.areRows()) {
            addRows((LongColumn) values, TypeRules.isUint64(values.type()) ? 0 : -1, ranges);
            return;
        }
        for (int range = 0; range < ranges.count(); range++) {
            add((LongColumn) values, upperMask, ranges.start(range), ranges.end(range), ranges.group(range));
        }
    }

    private void addRows(LongColumn values, long signMask, GroupRanges ranges) {
        for (int row = 0; row < ranges.count(); row++) {
            if (!values.isNull(row)) {
                set(ranges.group(row), COUNT, get(ranges.group(row), COUNT) + 1);
                addWide(ranges.group(row), (values.raw(row) >> 63) & signMask, values.raw(row));
            }
        }
    }

    /** Adds the two halves of the values apart, which no chunk is long enough to overflow, so the loop has no carry. */
    private void add(LongColumn values, long upperMask, int from, int to, int group) {
        boolean mayHaveNulls = values.mayHaveNulls();
        long lower = 0;
        long upper = 0;
        int nulls = 0;
        for (int row = from; row < to; row++) {
            if (mayHaveNulls && values.isNull(row)) {
                nulls++;
                continue;
            }
            lower += values.raw(row) & LOWER_HALF;
            upper += (values.raw(row) >> Integer.SIZE) & upperMask;
        }
        set(group, COUNT, get(group, COUNT) + (to - from - nulls));
        addWide(group, 0, lower);
        addWide(group, upper >> Integer.SIZE, upper << Integer.SIZE);
    }

    private void addWide(int group, long high, long low) {
        long before = get(group, LOW);
        long after = before + low;
        long carry = ((before & low) | ((before | low) & ~after)) >>> 63;
        set(group, LOW, after);
        set(group, HIGH, get(group, HIGH) + high + carry);
    }

    @Override
    public void finish(KernelCall batch, int first) {
        if (type().isFloat()) {
            double[] out = batch.doubles();
            for (int row = 0; row < batch.size(); row++) {
                out[row] = approximateMean(first + row);
            }
        } else {
            long[] out = batch.longs();
            for (int row = 0; row < batch.size(); row++) {
                int group = first + row;
                out[row] = isMean ? nearestMean(group) : checkedTotal(group, batch, row);
            }
        }
        for (int row = 0; row < batch.size(); row++) {
            if (get(first + row, COUNT) == 0) {
                batch.setNull(row);
            }
        }
    }

    private double approximateMean(int group) {
        return AggregateMath.wideToDouble(get(group, HIGH), get(group, LOW)) / (double) get(group, COUNT);
    }

    private long nearestMean(int group) {
        return AggregateMath.nearestMean(get(group, HIGH), get(group, LOW), Math.max(get(group, COUNT), 1));
    }

    private long checkedTotal(int group, KernelCall batch, int row) {
        long low = get(group, LOW);
        long high = get(group, HIGH);
        if (high != (TypeRules.isUint64(type()) ? 0 : low >> 63) && batch.matters(row)) {
            BigInteger total =
                    BigInteger.valueOf(high).shiftLeft(Long.SIZE).add(new BigInteger(Long.toUnsignedString(low)));
            throw batch.failure(
                    row,
                    type().isInteger()
                            ? "the sum, " + total + ", overflows " + type() + ". " + CastAdvice.WIDEN
                            : "the sum overflows " + type() + ". Add up seconds instead, as in sum(x / '1s').");
        }
        return low;
    }
}

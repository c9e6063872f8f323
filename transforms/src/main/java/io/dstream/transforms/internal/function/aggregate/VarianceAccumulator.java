package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingVariance;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code var} and {@code sd} of {@link Distances}, by Welford's method for a row and Chan's for a merge. */
final class VarianceAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int MEAN = 1;

    /** A compensated sum, or the squares that follow an outlier would be rounded away. */
    private static final int SQUARES = 2;

    private static final int ORIGIN = 4;

    private final Type valueType;
    private final boolean takesRoot;
    private final Distances distances;

    /** The result is a float64 or, for the deviation of times, a duration to the nearest tick. */
    VarianceAccumulator(Type values, boolean takesRoot) {
        super(
                values.hasUnit() ? Type.DURATION.withUnit(values.unit()) : Type.FLOAT64,
                ORIGIN + Distances.words(values));
        this.valueType = values;
        this.takesRoot = takesRoot;
        this.distances = new Distances(this, values, ORIGIN);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingVariance(argument, type(), takesRoot);
    }

    @Override
    public boolean showsMerges() {
        return true;
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new VarianceAccumulator(valueType, takesRoot);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long count = ++page[at + COUNT];
                double distance = distances.of(values, row, rows.groups[row], count == 1);
                double oldMean = Double.longBitsToDouble(page[at + MEAN]);
                double mean = RunningVariance.nextMean(oldMean, distance, count);
                page[at + MEAN] = Double.doubleToRawLongBits(mean);
                addToSum(page, at + SQUARES, RunningVariance.addedProduct(distance, oldMean, distance, mean));
            }
        }
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        double count = (double) get(group, COUNT);
        double more = (double) other.get(otherGroup, COUNT);
        if (count == 0) {
            copyGroup(group, other, otherGroup);
        } else if (more > 0) {
            double mean = getDouble(group, MEAN);
            double apart = distances.ofOrigin(other, otherGroup, group) + other.getDouble(otherGroup, MEAN) - mean;
            increase(group, COUNT, other.get(otherGroup, COUNT));
            setDouble(group, MEAN, RunningVariance.mergedMean(mean, apart, count, more));
            mergeSum(group, SQUARES, other, otherGroup);
            addToSum(page(group), start(group) + SQUARES, RunningVariance.productsBetween(apart, apart, count, more));
        }
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            if (get(group, COUNT) < 2) {
                out.appendNull();
            } else if (out instanceof DoubleColumnBuffer floats) {
                floats.append(result(group));
            } else {
                ((LongColumnBuffer) out).append(Math.round(result(group)));
            }
        }
    }

    private double result(int group) {
        double variance = getSum(group, SQUARES) / (double) (get(group, COUNT) - 1);
        return takesRoot ? Math.sqrt(variance) : variance;
    }

    @Override
    public boolean canOverflow() {
        return !type().isFloat();
    }

    @Override
    void appendExcess(int from, int to, LongColumnBuffer out) {
        for (int group = from; group < to; group++) {
            out.append(get(group, COUNT) > 1 && result(group) >= 0x1p63 ? 1 : 0);
        }
    }

    @Override
    public String describeOverflow(Column results, int row, long excess) {
        return "the deviation overflows " + type() + ". Filter the extreme times out.";
    }
}

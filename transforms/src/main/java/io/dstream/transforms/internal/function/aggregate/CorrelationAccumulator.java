package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.RunningVariance;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCorrelation;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code corr} and {@code cov} over the rows that have both values, found as {@link VarianceAccumulator} finds its result. */
final class CorrelationAccumulator extends Accumulator {
    private static final int COUNT = 0;

    // Each of these is followed by the same word for the second argument.
    private static final int ORIGIN = 1;
    private static final int MEAN = 3;

    // Compensated sums.
    private static final int X_SQUARES = 5;
    private static final int Y_SQUARES = 7;
    private static final int PRODUCTS = 9;

    private final Type xType;
    private final Type yType;
    private final boolean isCovariance;
    private final Distances xDistances;
    private final Distances yDistances;

    /** Neither type is a decimal. */
    CorrelationAccumulator(Type xType, Type yType, boolean isCovariance) {
        super(Type.FLOAT64, 11);
        this.xType = xType;
        this.yType = yType;
        this.isCovariance = isCovariance;
        this.xDistances = new Distances(this, xType, ORIGIN);
        this.yDistances = new Distances(this, yType, ORIGIN + 1);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingCorrelation(isCovariance);
    }

    @Override
    public boolean showsMerges() {
        return true;
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new CorrelationAccumulator(xType, yType, isCovariance);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column xs = arguments[0];
        Column ys = arguments[1];
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!xs.isNull(row) && !ys.isNull(row)) {
                int group = rows.groups[row];
                long[] page = page(group);
                int at = start(group);
                long count = ++page[at + COUNT];
                add(
                        page,
                        at,
                        count,
                        xDistances.of(xs, row, page, at, count == 1),
                        yDistances.of(ys, row, page, at, count == 1));
            }
        }
    }

    private static void add(long[] page, int at, long count, double x, double y) {
        double oldXMean = Double.longBitsToDouble(page[at + MEAN]);
        double oldYMean = Double.longBitsToDouble(page[at + MEAN + 1]);
        double xMean = RunningVariance.nextMean(oldXMean, x, count);
        double yMean = RunningVariance.nextMean(oldYMean, y, count);
        page[at + MEAN] = Double.doubleToRawLongBits(xMean);
        page[at + MEAN + 1] = Double.doubleToRawLongBits(yMean);
        addToSum(page, at + X_SQUARES, RunningVariance.addedProduct(x, oldXMean, x, xMean));
        addToSum(page, at + Y_SQUARES, RunningVariance.addedProduct(y, oldYMean, y, yMean));
        addToSum(page, at + PRODUCTS, RunningVariance.addedProduct(x, oldXMean, y, yMean));
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        double count = (double) get(group, COUNT);
        double more = (double) other.get(otherGroup, COUNT);
        if (count == 0) {
            copyGroup(group, other, otherGroup);
        } else if (more > 0) {
            double xMean = getDouble(group, MEAN);
            double yMean = getDouble(group, MEAN + 1);
            double x = xDistances.ofOrigin(other, otherGroup, group) + other.getDouble(otherGroup, MEAN) - xMean;
            double y = yDistances.ofOrigin(other, otherGroup, group) + other.getDouble(otherGroup, MEAN + 1) - yMean;
            increase(group, COUNT, other.get(otherGroup, COUNT));
            setDouble(group, MEAN, RunningVariance.mergedMean(xMean, x, count, more));
            setDouble(group, MEAN + 1, RunningVariance.mergedMean(yMean, y, count, more));
            mergeProducts(group, X_SQUARES, other, otherGroup, RunningVariance.productsBetween(x, x, count, more));
            mergeProducts(group, Y_SQUARES, other, otherGroup, RunningVariance.productsBetween(y, y, count, more));
            mergeProducts(group, PRODUCTS, other, otherGroup, RunningVariance.productsBetween(x, y, count, more));
        }
    }

    private void mergeProducts(int group, int word, Accumulator other, int otherGroup, double between) {
        mergeSum(group, word, other, otherGroup);
        addToSum(page(group), start(group) + word, between);
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            if (get(group, COUNT) < 2) {
                out.appendNull();
            } else if (isCovariance) {
                ((DoubleColumnBuffer) out)
                        .append(AggregateMath.covariance(
                                getSum(group, PRODUCTS), getSum(group, X_SQUARES), getSum(group, Y_SQUARES), (double)
                                        get(group, COUNT)));
            } else {
                ((DoubleColumnBuffer) out)
                        .append(AggregateMath.correlation(
                                getSum(group, PRODUCTS), getSum(group, X_SQUARES), getSum(group, Y_SQUARES)));
            }
        }
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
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

    /** A part of a large group has the compensated sum of its squares, and then the sum of its distances. */
    private static final int PART_SUMS = 3;

    private static final int PART_SQUARES = 0;
    private static final int PART_DISTANCES = 2;

    /** The share of the squares that may be due to the error of the origin. The nearest origin leaves half at most. */
    private static final double MOST_CANCELLED = 0.75;

    /** The squares of smaller values cannot add up to infinity. */
    private static final double HUGE = 0x1p480;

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
        DoubleColumn floats = rows.areFewLargeGroups ? distances.exactFloats(arguments[0]) : null;
        if (floats == null || !addInTwoPasses(floats, rows)) {
            addOneByOne(arguments[0], rows);
        }
    }

    /**
     * Fills empty groups without a division for each row: a rough mean becomes the origin, and the distances from it then correct it.
     * If a value is so large that this might overflow, it does nothing and returns false.
     */
    private boolean addInTwoPasses(DoubleColumn values, GroupedRows rows) {
        int[] nulls = new int[rows.groupCount()];
        double[] origins = new double[nulls.length];
        double[] parts = rows.partSums(1);
        if (!addUp(values, rows.groups, parts, nulls)) {
            return false;
        }
        for (int group = 0; group < origins.length; group++) {
            set(group, COUNT, rows.sizeOf(group) - nulls[group]);
            origins[group] =
                    distances.setOriginNear(group, sumOfParts(parts, group, 1, 0) / (double) get(group, COUNT));
        }
        parts = addUpDistances(values, rows, origins);
        if (correctOrigins(origins, parts)) {
            parts = addUpDistances(values, rows, origins);
        }
        for (int group = 0; group < origins.length; group++) {
            if (get(group, COUNT) > 0) {
                fill(group, parts);
            }
        }
        return true;
    }

    /** Tells whether all values were moderate. */
    private static boolean addUp(DoubleColumn values, int[] groups, double[] parts, int[] nulls) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                nulls[groups[row]]++;
            } else if (Math.abs(values.raw(row)) < HUGE) {
                parts[GroupedRows.partOf(groups, row)] += values.raw(row);
            } else {
                return false;
            }
        }
        return true;
    }

    private static double[] addUpDistances(DoubleColumn values, GroupedRows rows, double[] origins) {
        int[] groups = rows.groups;
        double[] parts = rows.partSums(PART_SUMS);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                double distance = values.raw(row) - origins[groups[row]];
                int at = PART_SUMS * GroupedRows.partOf(groups, row);
                addToSum(parts, at, distance * distance);
                parts[at + PART_DISTANCES] += distance;
            }
        }
        return parts;
    }

    /**
     * Moves each origin that rounding has left further from the mean than the values spread, and tells whether there was one.
     * Subtracting that error from the squares would cancel their digits.
     */
    private boolean correctOrigins(double[] origins, double[] parts) {
        boolean hasMoved = false;
        for (int group = 0; group < origins.length; group++) {
            double sum = sumOfParts(parts, group, PART_SUMS, PART_DISTANCES);
            double error = sum / (double) get(group, COUNT);
            if (sum * error > MOST_CANCELLED * sumOfParts(parts, group, PART_SUMS, PART_SQUARES)) {
                origins[group] = distances.setOriginNear(group, origins[group] + error);
                hasMoved = true;
            }
        }
        return hasMoved;
    }

    private void fill(int group, double[] parts) {
        double sum = sumOfParts(parts, group, PART_SUMS, PART_DISTANCES);
        double mean = sum / (double) get(group, COUNT);
        setDouble(group, MEAN, mean);
        setSumOfParts(group, SQUARES, parts, PART_SUMS);
        // Squares that underflow could leave less than nothing.
        addToSum(page(group), start(group) + SQUARES, -Math.min(sum * mean, getSum(group, SQUARES)));
    }

    private static double sumOfParts(double[] parts, int group, int each, int offset) {
        double sum = 0;
        for (int part = 0; part < GroupedRows.PARTS; part++) {
            sum += parts[(group * GroupedRows.PARTS + part) * each + offset];
        }
        return sum;
    }

    private void addOneByOne(Column values, GroupedRows rows) {
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!values.isNull(row)) {
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long count = ++page[at + COUNT];
                double distance = distances.of(values, row, page, at, count == 1);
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

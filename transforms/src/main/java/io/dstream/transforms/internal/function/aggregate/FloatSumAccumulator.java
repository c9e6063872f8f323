package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.math.CompensatedSum;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingFloatSum;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code sum} and {@code mean} of floats, as a {@link CompensatedSum}. */
final class FloatSumAccumulator extends Accumulator {
    private static final int SUM = 0;

    /** Only a mean has this word. */
    private static final int COUNT = 2;

    /** No number of smaller values can make a total infinite. */
    private static final double HUGE = 0x1p900;

    private final boolean isMean;
    private boolean hasHugeValues;

    FloatSumAccumulator(boolean isMean) {
        super(Type.FLOAT64, isMean ? COUNT + 1 : COUNT);
        this.isMean = isMean;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run -> new MovingFloatSum(isMean);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new FloatSumAccumulator(isMean);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        DoubleColumn values = (DoubleColumn) arguments[0];
        if (rows.areFewLargeGroups) {
            addInParts(values, rows);
        } else {
            addOneByOne(values, rows);
        }
    }

    private void addInParts(DoubleColumn values, GroupedRows rows) {
        double[] parts = rows.partSums(2);
        int[] nulls = new int[rows.groupCount()];
        addToParts(values, rows.groups, parts, nulls);
        for (int group = 0; group < rows.groupCount(); group++) {
            int count = rows.sizeOf(group) - nulls[group];
            if (count > 0) {
                setSumOfParts(group, SUM, parts, 2);
                count(group, count);
            }
        }
    }

    private void count(int group, long more) {
        if (isMean) {
            increase(group, COUNT, more);
        }
    }

    private void addToParts(DoubleColumn values, int[] groups, double[] parts, int[] nulls) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                nulls[groups[row]]++;
            } else {
                addToSum(parts, 2 * GroupedRows.partOf(groups, row), values.raw(row));
                note(values.raw(row));
            }
        }
    }

    private void addOneByOne(DoubleColumn values, GroupedRows rows) {
        boolean mayHaveNulls = values.mayHaveNulls();
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!mayHaveNulls || !values.isNull(row)) {
                double value = values.raw(row);
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                if (isMean) {
                    page[at + COUNT]++;
                }
                addToSum(page, at + SUM, value);
                note(value);
            }
        }
    }

    private void note(double value) {
        if (Math.abs(value) > HUGE) {
            hasHugeValues = true;
        }
    }

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {
        for (int range = 0; range < ranges.ranges; range++) {
            add((DoubleColumn) arguments[0], ranges.bounds[range], ranges.bounds[range + 1], ranges.firstGroup + range);
        }
    }

    private void add(DoubleColumn values, int from, int to, int group) {
        boolean mayHaveNulls = values.mayHaveNulls();
        double sum = getDouble(group, SUM);
        double lost = getLost(group, SUM);
        int nulls = 0;
        for (int row = from; row < to; row++) {
            if (mayHaveNulls && values.isNull(row)) {
                nulls++;
                continue;
            }
            lost += CompensatedSum.roundingError(sum, values.raw(row));
            sum += values.raw(row);
            note(values.raw(row));
        }
        if (nulls < to - from) {
            setSum(group, SUM, sum, lost);
            count(group, to - from - nulls);
        }
    }

    /** Whether a running total overflows depends on the order in which it is added up. */
    @Override
    boolean canMerge() {
        return !hasHugeValues;
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        count(group, isMean ? other.get(otherGroup, COUNT) : 0);
        mergeSum(group, SUM, other, otherGroup);
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        for (int group = from; group < to; group++) {
            double total = getSum(group, SUM);
            if (hasSum(group, SUM)) {
                ((DoubleColumnBuffer) out).append(isMean ? total / (double) get(group, COUNT) : total);
            } else {
                out.appendNull();
            }
        }
    }

    @Override
    void clear() {
        hasHugeValues = false;
    }
}

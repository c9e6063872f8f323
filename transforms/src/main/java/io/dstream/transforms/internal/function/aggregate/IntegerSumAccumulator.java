package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CastAdvice;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingDecimalSum;
import io.dstream.transforms.internal.function.window.MovingIntegerSum;
import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code sum} and {@code mean} of integers, times and decimals of up to 18 digits. It counts how often 64 bits wrap, so only the
 * final total can overflow.
 */
final class IntegerSumAccumulator extends Accumulator {
    private static final int SUM = 0;

    /** How often the sum has wrapped, above a bit that tells whether the group has any value. */
    private static final int WRAPS = 1;

    /** Only a mean has this word. */
    private static final int COUNT = 2;

    private static final long HAS_VALUE = 1;
    private static final long LOWER_HALF = 0xFFFF_FFFFL;

    private final Type valueType;
    private final boolean isMean;

    /** A mean is a float64, or a time to the nearest tick. */
    IntegerSumAccumulator(Type values, Type result, boolean isMean) {
        super(result, isMean ? COUNT + 1 : COUNT);
        this.valueType = values;
        this.isMean = isMean;
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return run ->
                valueType.isDecimal() ? new MovingDecimalSum(type()) : new MovingIntegerSum(argument, type(), isMean);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory memory) {
        return new IntegerSumAccumulator(valueType, type(), isMean);
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        LongColumn values = (LongColumn) arguments[0];
        boolean mayHaveNulls = values.mayHaveNulls();
        long unsignedMask = TypeRules.isUint64(values.type()) ? -1 : 0;
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!mayHaveNulls || !values.isNull(row)) {
                long value = values.raw(row);
                long[] page = page(rows.groups[row]);
                int at = start(rows.groups[row]);
                long sum = page[at + SUM];
                page[at + SUM] = sum + value;
                page[at + WRAPS] |= HAS_VALUE;
                if (isMean) {
                    page[at + COUNT]++;
                }
                if ((overflow(sum, value) | (value & unsignedMask)) < 0) {
                    page[at + WRAPS] += (wraps(sum, value) + ((value & unsignedMask) >>> 63)) << 1;
                }
            }
        }
    }

    /** Returns a negative number if a sum does not fit. */
    private static long overflow(long sum, long value) {
        return (sum ^ (sum + value)) & (value ^ (sum + value));
    }

    private static long wraps(long sum, long value) {
        return overflow(sum, value) < 0 ? Long.signum(value) : 0;
    }

    @Override
    void addRanges(Column[] arguments, GroupedRows ranges) {
        LongColumn values = (LongColumn) arguments[0];
        long upperMask = TypeRules.isUint64(values.type()) ? LOWER_HALF : -1;
        for (int range = 0; range < ranges.ranges; range++) {
            add(values, upperMask, ranges.bounds[range], ranges.bounds[range + 1], ranges.firstGroup + range);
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
        count(group, to - from - nulls);
        add(group, 0, lower);
        add(group, (upper >> Integer.SIZE) + ((upper << Integer.SIZE) >>> 63), upper << Integer.SIZE);
    }

    private void add(int group, long wraps, long value) {
        increase(group, WRAPS, (wraps + wraps(get(group, SUM), value)) << 1);
        increase(group, SUM, value);
    }

    private void count(int group, long more) {
        set(group, WRAPS, get(group, WRAPS) | Math.min(more, HAS_VALUE));
        if (isMean) {
            increase(group, COUNT, more);
        }
    }

    /** Returns how many values a group has, which for a sum is counted only up to one. */
    private long countOf(int group) {
        return isMean ? get(group, COUNT) : get(group, WRAPS) & HAS_VALUE;
    }

    private long wrapsOf(int group) {
        return get(group, WRAPS) >> 1;
    }

    @Override
    void mergeGroup(int group, Accumulator other, int otherGroup) {
        IntegerSumAccumulator sums = (IntegerSumAccumulator) other;
        count(group, sums.countOf(otherGroup));
        add(group, sums.wrapsOf(otherGroup), other.get(otherGroup, SUM));
    }

    /** Returns the high half of a group's total, as an integer of 128 bits. */
    private long high(int group) {
        return wrapsOf(group) + (get(group, SUM) >> 63);
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        Int128 total = new Int128();
        for (int group = from; group < to; group++) {
            long count = countOf(group);
            long low = get(group, SUM);
            if (count == 0) {
                out.appendNull();
            } else if (out instanceof DoubleColumnBuffer means) {
                means.append(
                        valueType.isDecimal()
                                ? AggregateMath.decimalMean(total.set(high(group), low), 0, valueType.scale(), count)
                                : AggregateMath.wideToDouble(high(group), low) / (double) count);
            } else if (valueType.isDecimal()) {
                Decimals.append(high(group), low, out);
            } else {
                ((LongColumnBuffer) out).append(isMean ? AggregateMath.nearestMean(high(group), low, count) : low);
            }
        }
    }

    /** No table has so many rows that narrow decimals outgrow the digits of their sum. */
    @Override
    public boolean canOverflow() {
        return !isMean && !valueType.isDecimal();
    }

    /** The excess is how often the result has wrapped. */
    @Override
    void appendExcess(int from, int to, LongColumnBuffer out) {
        boolean isUnsigned = TypeRules.isUint64(type());
        for (int group = from; group < to; group++) {
            out.append(isUnsigned ? high(group) : wrapsOf(group));
        }
    }

    @Override
    public String describeOverflow(Column results, int row, long excess) {
        if (!type().isInteger()) {
            return "the sum overflows " + type() + ". Add up seconds instead, as in sum(x / '1s').";
        }
        BigInteger total = BigInteger.valueOf(excess).shiftLeft(Long.SIZE).add(new BigInteger(results.text(row)));
        return "the sum, " + total + ", overflows " + type() + ". " + CastAdvice.WIDEN;
    }
}

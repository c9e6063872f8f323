package io.dstream.transforms.internal.operator.summary;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.math.CompensatedSum;
import io.dstream.internal.text.Doubles;

/**
 * The mean of a column of numbers to twice the digits of a double, so that subtracting it costs none however large the
 * offset. An integer that no double holds is taken as two that do.
 */
final class PreciseMean {
    private static final long BITS_BEYOND_PRECISION = (1L << (Long.SIZE - Doubles.PRECISION)) - 1;

    private long count;
    private double sum;

    /** What the additions have rounded away. */
    private double lost;

    void add(Column column) {
        Column values = floatsIfDecimals(column);
        for (int row = 0; row < values.size(); row++) {
            double value = leadingPart(values, row);
            if (!values.isNull(row) && !Double.isNaN(value)) {
                lost += CompensatedSum.roundingError(sum, value) + (double) trailingPart(values, row);
                sum += value;
                count++;
            }
        }
    }

    boolean isFinite() {
        return Double.isFinite(sum + lost);
    }

    /** Returns the distances of values from the mean, divided by a number, in a buffer. */
    Column subtractFrom(Column column, double divisor, DoubleColumnBuffer results) {
        Column values = floatsIfDecimals(column);
        double mean = mean();
        double remainder = remainder();
        double[] out = results.resize(values.size());
        results.addNullsOf(values);
        for (int row = 0; row < values.size(); row++) {
            out[row] = ((leadingPart(values, row) - mean) + ((double) trailingPart(values, row) - remainder)) / divisor;
        }
        return results.column();
    }

    /** Returns the distance of a column from the mean as an expression. Integers too large for a double are subtracted as integers. */
    Expr distanceOf(Field field) {
        double mean = mean();
        Expr column = Expr.col(field.name());
        boolean isLarge = field.type().equals(Type.INT64) && Math.abs(mean) >= 0x1p52 && Math.abs(mean) < 0x1p62;
        return (isLarge ? column.minus((long) mean) : column.cast(Type.FLOAT64).minus(mean)).minus(remainder());
    }

    double mean() {
        return (sum + lost) / (double) count;
    }

    private double remainder() {
        return (Math.fma(-mean(), (double) count, sum) + lost) / (double) count;
    }

    private static Column floatsIfDecimals(Column values) {
        return values.type().isDecimal() ? values.asDoubles() : values;
    }

    private static double leadingPart(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return floats.raw(row);
        }
        long leading = ((LongColumn) values).raw(row) - trailingPart(values, row);
        return leading < 0 && values.type().kind() == Type.Kind.UINT64
                ? 2.0 * (double) (leading >>> 1)
                : (double) leading;
    }

    private static long trailingPart(Column values, int row) {
        if (values instanceof LongColumn longs) {
            long value = longs.raw(row);
            long upper = value >> Doubles.PRECISION;
            boolean fits = upper == 0 || (upper == -1 && values.type().kind() != Type.Kind.UINT64);
            return fits ? 0 : value & BITS_BEYOND_PRECISION;
        }
        return 0;
    }
}

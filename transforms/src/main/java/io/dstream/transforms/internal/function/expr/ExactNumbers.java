package io.dstream.transforms.internal.function.expr;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.internal.text.Doubles;

/** Exact conversions and comparisons of single numbers. */
public final class ExactNumbers {
    private ExactNumbers() {}

    /** Returns -1, 0 or 1 as {@link Long#compare} does, without a branch that the data could make unpredictable. */
    public static int compare(long left, long right) {
        return (int) (isLess(right, left) - isLess(left, right));
    }

    private static long isLess(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
    }

    /** Returns 1 if the left is below the right as unsigned numbers, and else 0, without a branch. */
    public static int isBelowUnsigned(long left, long right) {
        return (int) isLess(left ^ Long.MIN_VALUE, right ^ Long.MIN_VALUE);
    }

    /** Returns 1 for zero and 0 for any other number, without a branch. */
    public static int isZero(long value) {
        return (int) (~(value | -value) >>> 63);
    }

    /** Compares an integer with a float, rounding neither. */
    public static int compare(long integer, boolean unsigned, double other) {
        int rounded = compare(Doubles.orderKey(Doubles.nearest(integer, unsigned)), Doubles.orderKey(other));
        if (rounded != 0) {
            return rounded;
        }
        if (other == (unsigned ? 0x1p64 : 0x1p63)) {
            return -1;
        }
        return Long.signum(integer - toLong(other));
    }

    /** Returns the double nearest to an integer, a float or the count of a time. */
    public static double nearest(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return floats.raw(row);
        }
        return Doubles.nearest(((LongColumn) values).raw(row), TypeRules.isUint64(values.type()));
    }

    /** Returns the nearest float, which going by way of a double would round twice. */
    public static float toFloat(long integer, boolean unsigned) {
        // Halving keeps the lowest bit, which may decide a tie in rounding.
        return unsigned && integer < 0 ? 2 * (float) ((integer >>> 1) | (integer & 1)) : (float) integer;
    }

    /** Returns the bits of a whole number that is an int64 or a uint64. */
    public static long toLong(double whole) {
        return whole < 0x1p63 ? (long) whole : (long) (whole - 0x1p64);
    }
}

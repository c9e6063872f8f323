package io.dstream.transforms.eval;

/** Exact conversions and comparisons of single numbers. */
final class Numbers {
    private Numbers() {}

    /** Returns -1, 0 or 1 as {@link Long#compare} does, without a branch that the data could make unpredictable. */
    static int compare(long left, long right) {
        return (int) (isLess(right, left) - isLess(left, right));
    }

    private static long isLess(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
    }

    /** Returns a long that orders as a float does, with -0.0 equal to 0.0 and every NaN equal and above infinity. */
    static long orderKey(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Compares an integer with a float, rounding neither. */
    static int compare(long integer, boolean unsigned, double other) {
        int rounded = compare(orderKey(toDouble(integer, unsigned)), orderKey(other));
        if (rounded != 0) {
            return rounded;
        }
        if (other == (unsigned ? 0x1p64 : 0x1p63)) {
            return -1;
        }
        return Long.signum(integer - toLong(other));
    }

    /** Returns the nearest double. */
    static double toDouble(long integer, boolean unsigned) {
        return unsigned && integer < 0 ? 2 * (double) halved(integer) : (double) integer;
    }

    /** Returns the nearest float, which going by way of a double would round twice. */
    static float toFloat(long integer, boolean unsigned) {
        return unsigned && integer < 0 ? 2 * (float) halved(integer) : (float) integer;
    }

    /** Keeps the lowest bit, which may decide a tie in rounding. */
    private static long halved(long unsigned) {
        return (unsigned >>> 1) | (unsigned & 1);
    }

    /** Returns the bits of a whole number that is an int64 or a uint64. */
    static long toLong(double whole) {
        return whole < 0x1p63 ? (long) whole : (long) (whole - 0x1p64);
    }
}

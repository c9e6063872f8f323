package io.dstream.internal.text;

/** The conversions between doubles and longs that Java lacks, and the integers that a double holds exactly. */
public final class Doubles {
    /** The significant bits of a double. */
    public static final int PRECISION = 53;

    /** Every integer up to this size is a double too. */
    public static final long LARGEST_SAFE = 1L << PRECISION;

    /** A double keeps every number of so many digits: no two of them share one. */
    public static final int KEPT_DIGITS = 15;

    private Doubles() {}

    /** Tells whether an integer is at most {@link #LARGEST_SAFE} in size. */
    public static boolean isSafe(long value) {
        return value >= -LARGEST_SAFE && value <= LARGEST_SAFE;
    }

    /** Tells whether a double holds an integer, which beyond the safe ones takes enough trailing zeros. */
    public static boolean holdsExactly(long value, boolean unsigned) {
        long magnitude = unsigned ? value : Math.abs(value);
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) <= PRECISION;
    }

    /** Returns a long that orders as a float does, with -0.0 equal to 0.0 and every NaN equal and above infinity. */
    public static long orderKey(double value) {
        return mirrorNegative(Double.doubleToLongBits(value + 0.0));
    }

    /** Returns the float that has an {@link #orderKey}. */
    public static double ofOrderKey(long key) {
        return Double.longBitsToDouble(mirrorNegative(key));
    }

    private static long mirrorNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Returns the double nearest to an int64 or a uint64. */
    public static double nearest(long integer, boolean unsigned) {
        // Halving keeps the lowest bit, which may decide a tie in rounding.
        return unsigned && integer < 0 ? 2 * (double) ((integer >>> 1) | (integer & 1)) : (double) integer;
    }
}

package io.dstream.internal.text;

/** The integers that a double holds exactly. */
public final class ExactDoubles {
    /** The significant bits of a double. */
    public static final int PRECISION = 53;

    /** Every integer up to this size is a double too. */
    public static final long LARGEST_SAFE = 1L << PRECISION;

    private ExactDoubles() {}

    /** Tells whether an integer is at most {@link #LARGEST_SAFE} in size. */
    public static boolean isSafe(long value) {
        return value >= -LARGEST_SAFE && value <= LARGEST_SAFE;
    }

    /** Tells whether a double holds an integer, which beyond the safe ones takes enough trailing zeros. */
    public static boolean holds(long value, boolean unsigned) {
        long magnitude = unsigned ? value : Math.abs(value);
        return Long.SIZE - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) <= PRECISION;
    }
}

package io.dstream.internal.text;

/** Relates the many digits of a fraction to the double that they may be a print of, in a few integer operations. */
final class FloatPrints {
    /** Programs print doubles with up to so many digits, unless they are asked for more. */
    static final int PRINTED_DIGITS = 17;

    /** The highest power of five that is exact as a double. */
    private static final int MOST_EXACT_PLACES = 22;

    /** Within these bounds the rounding error fits a long, so the bits that the products drop do not matter. */
    private static final int MOST_DIGITS = 34;

    private static final long[] POWERS_OF_FIVE = new long[28];

    private static final int FRACTION_BITS = 52;

    static {
        for (int exponent = 0; exponent < POWERS_OF_FIVE.length; exponent++) {
            POWERS_OF_FIVE[exponent] = exponent == 0 ? 1 : POWERS_OF_FIVE[exponent - 1] * 5;
        }
    }

    private FloatPrints() {}

    /**
     * Returns the double nearest to {@code digits / 10^scale}, or NaN if it does not give those digits back, and in the few
     * cases that this cannot settle.
     *
     * <p>Dividing the rounded digits misses by at most one step. The remainder says which way, and is so small that its
     * low 64 bits are all of it.
     */
    static double nearest(long digits, int scale) {
        if (digits == 0 || scale > MOST_EXACT_PLACES) {
            return digits == 0 ? 0 : Double.NaN;
        }
        long divisor = POWERS_OF_FIVE[scale];
        double quotient = (double) digits / (double) divisor;
        long significand = significand(quotient);
        int shift = FRACTION_BITS - Math.getExponent(quotient);
        long twiceRemainder = 2 * ((shift >= Long.SIZE ? 0 : digits << shift) - significand * divisor);
        // Below a power of two the steps are half as long. An odd divisor rules out ties.
        if (shift < 0 || (significand == 1L << FRACTION_BITS && twiceRemainder < 0)) {
            return Double.NaN;
        }
        long step = ((divisor - twiceRemainder) >>> 63) - ((divisor + twiceRemainder) >>> 63);
        if (Math.abs(twiceRemainder - 2 * step * divisor) > 1L << Math.min(shift, FRACTION_BITS)) {
            return Double.NaN;
        }
        return Double.longBitsToDouble(Double.doubleToRawLongBits(quotient) + step - ((long) scale << FRACTION_BITS));
    }

    /**
     * Tells whether the double nearest to a number gives that number back when rounded to as many places. It also says
     * no where the number is too long to tell.
     *
     * @param digits the low 64 bits of the number without its sign and point
     * @param count how many digits it has
     * @param scale how many of them follow the point
     */
    static boolean surelyGivesBack(double nearest, long digits, int count, int scale) {
        if (count > MOST_DIGITS || scale < 0 || scale >= POWERS_OF_FIVE.length) {
            return false;
        }
        // With its point moved as far, the double is scaled / 2^shift.
        long scaled = significand(nearest) * POWERS_OF_FIVE[scale];
        int shift = FRACTION_BITS - Math.getExponent(nearest) - scale;
        if (shift <= 0) {
            return scaled << -shift == digits;
        }
        return shift >= Long.SIZE || Math.abs(scaled - (digits << shift)) <= 1L << (shift - 1);
    }

    private static long significand(double normal) {
        return (Double.doubleToRawLongBits(normal) & ((1L << FRACTION_BITS) - 1)) | (1L << FRACTION_BITS);
    }
}

package io.dstream.text;

/** Tells quickly that the many digits of a fraction are just a print of a double, so that reading them loses nothing. */
final class FloatPrints {
    /** A double keeps every number of so many digits. */
    static final int KEPT_DIGITS = 15;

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
        long significand = (Double.doubleToRawLongBits(nearest) & ((1L << FRACTION_BITS) - 1)) | (1L << FRACTION_BITS);
        // With its point moved as far, the double is scaled / 2^shift.
        long scaled = significand * POWERS_OF_FIVE[scale];
        int shift = FRACTION_BITS - Math.getExponent(nearest) - scale;
        if (shift <= 0) {
            return scaled << -shift == digits;
        }
        return shift >= Long.SIZE || Math.abs(scaled - (digits << shift)) <= 1L << (shift - 1);
    }
}

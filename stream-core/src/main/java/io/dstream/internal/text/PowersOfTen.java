package io.dstream.internal.text;

/** The powers of ten that a long holds, which are exact as doubles too. */
public final class PowersOfTen {
    private static final long[] LONGS = new long[19];
    private static final double[] DOUBLES = new double[2 * LONGS.length];

    static {
        for (int exponent = 0; exponent < LONGS.length; exponent++) {
            LONGS[exponent] = exponent == 0 ? 1 : LONGS[exponent - 1] * 10;
            DOUBLES[2 * exponent] = (double) LONGS[exponent];
            DOUBLES[2 * exponent + 1] = (double) -LONGS[exponent];
        }
    }

    private PowersOfTen() {}

    public static long asLong(int exponent) {
        return LONGS[exponent];
    }

    /** Returns a power, negated if the sign is -1 rather than 0. */
    static double asSignedDouble(int exponent, int sign) {
        return DOUBLES[2 * exponent - sign];
    }
}

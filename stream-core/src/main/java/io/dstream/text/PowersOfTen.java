package io.dstream.text;

/** The powers of ten that a long holds, which are exact as doubles too. */
final class PowersOfTen {
    private static final long[] LONGS = new long[19];
    private static final double[] DOUBLES = new double[LONGS.length];

    static {
        for (int exponent = 0; exponent < LONGS.length; exponent++) {
            LONGS[exponent] = exponent == 0 ? 1 : LONGS[exponent - 1] * 10;
            DOUBLES[exponent] = (double) LONGS[exponent];
        }
    }

    private PowersOfTen() {}

    static long asLong(int exponent) {
        return LONGS[exponent];
    }

    static double asDouble(int exponent) {
        return DOUBLES[exponent];
    }
}

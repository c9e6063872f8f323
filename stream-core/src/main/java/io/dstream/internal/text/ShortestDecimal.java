package io.dstream.internal.text;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds the decimal with the fewest digits that rounds to a given binary float, by Raffaello Giulietti's Schubfach
 * method. Libraries for Java 17 offer this only as a new {@code String} for each value.
 *
 * <p>The interval of reals that round to the float is scaled by a power of ten that leaves it between one and ten wide.
 * It then holds at most one multiple of ten, which is the answer, and otherwise at least one integer.
 */
final class ShortestDecimal {
    private static final int LOWEST_EXPONENT = -324;
    private static final int HIGHEST_EXPONENT = 292;

    // With 32 bits after the point.
    private static final long LOG10_OF_2 = (long) Math.scalb(Math.log10(2), Integer.SIZE);
    private static final long LOG10_OF_THREE_QUARTERS = (long) Math.scalb(Math.log10(0.75), Integer.SIZE);

    /** Filled on demand. A race is harmless, since the entries are immutable. */
    private static final @Nullable Scale[] SCALES = new Scale[HIGHEST_EXPONENT - LOWEST_EXPONENT + 1];

    private long digits;
    private int exponent;

    /** The digits, which may end in zeros. */
    long digits() {
        return digits;
    }

    /** The power of ten of the last digit. */
    int exponent() {
        return exponent;
    }

    void findForDouble(double positive) {
        find(Double.doubleToRawLongBits(positive), 52, Double.MAX_EXPONENT);
    }

    void findForFloat(float positive) {
        find(Float.floatToRawIntBits(positive), 23, Float.MAX_EXPONENT);
    }

    private void find(long bits, int fractionBits, int bias) {
        long fraction = bits & ((1L << fractionBits) - 1);
        int biased = (int) (bits >>> fractionBits);
        long mantissa = biased == 0 ? fraction : fraction | (1L << fractionBits);
        int binaryExponent = Math.max(biased, 1) - bias - fractionBits;
        // Below a power of two the floats are twice as dense.
        boolean lopsided = fraction == 0 && biased > 1;
        exponent = (int) ((binaryExponent * LOG10_OF_2 + (lopsided ? LOG10_OF_THREE_QUARTERS : 0)) >> Integer.SIZE);

        // These count quarters. Ties round to even, so an odd mantissa does not own the ends of its interval.
        Scale scale = scale(exponent);
        long value = scale.times(4 * mantissa, binaryExponent);
        long low = scale.times(4 * mantissa - (lopsided ? 1 : 2), binaryExponent) + (mantissa & 1);
        long high = scale.times(4 * mantissa + 2, binaryExponent) - (mantissa & 1);

        long below = value >> 2;
        long tenBelow = below / 10 * 10;
        // Each condition is a mask of all ones or none, because the data would make branches unpredictable.
        long aboveIsNearer = (2 - (value & 3) - (below & 1)) >> 63;
        long up = ((4 * below - low) >> 63) | (aboveIsNearer & ~((high - 4 * (below + 1)) >> 63));
        long tenBelowFits = ~((4 * tenBelow - low) >> 63);
        long tenAboveFits = ~((high - 4 * (tenBelow + 10)) >> 63);
        long tenFits = tenBelowFits | tenAboveFits;
        digits = ((tenBelow + (10 & ~tenBelowFits)) & tenFits) | ((below - up) & ~tenFits);
    }

    private static Scale scale(int exponent) {
        Scale scale = SCALES[exponent - LOWEST_EXPONENT];
        if (scale == null) {
            scale = Scale.dividingByTenToThe(exponent);
            SCALES[exponent - LOWEST_EXPONENT] = scale;
        }
        return scale;
    }

    /** A factor of {@code (high, low) * 2^(shift - 128)}, rounded up to 128 bits. */
    private record Scale(long high, long low, int shift) {
        static Scale dividingByTenToThe(int exponent) {
            BigInteger power = BigInteger.TEN.pow(Math.abs(exponent));
            int shift = exponent > 0 ? 1 - power.bitLength() : power.bitLength();
            BigInteger numerator = (exponent > 0 ? BigInteger.ONE : power).shiftLeft(128 + Math.max(-shift, 0));
            BigInteger denominator = (exponent > 0 ? power : BigInteger.ONE).shiftLeft(Math.max(shift, 0));
            BigInteger factor =
                    numerator.add(denominator).subtract(BigInteger.ONE).divide(denominator);
            return new Scale(factor.shiftRight(Long.SIZE).longValue(), factor.longValue(), shift);
        }

        /** Returns the whole part of the product, made odd if it is inexact so that comparisons stay right. */
        long times(long mantissa, int binaryExponent) {
            long operand = mantissa << (binaryExponent + shift);
            long carryIn = unsignedMultiplyHigh(low, operand);
            long product = high * operand;
            long fraction = product + carryIn;
            long carry = ((product & carryIn) | ((product | carryIn) & ~fraction)) >>> 63;
            return (unsignedMultiplyHigh(high, operand) + carry) | (-(fraction >>> 1) >>> 63);
        }

        private static long unsignedMultiplyHigh(long unsigned, long positive) {
            return Math.multiplyHigh(unsigned, positive) + ((unsigned >> 63) & positive);
        }
    }
}

package io.dstream.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.dstream.Column;
import io.dstream.Decimals;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * The digits of a decimal, without its point: a signed integer of 128 bits that is changed in place, so that a loop over
 * decimals allocates nothing. Not for use by two threads.
 */
public final class Int128 {
    private static final int MAX_DIGITS = 38;
    private static final int LONG_DIGITS = 18;
    private static final int INT_DIGITS = 9;
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    /** The high and the low half of each power of ten. */
    private static final long[] POWERS = new long[2 * (MAX_DIGITS + 1)];

    static {
        Int128 power = new Int128().set(1);
        for (int exponent = 0; exponent <= MAX_DIGITS; exponent++) {
            POWERS[2 * exponent] = power.high;
            POWERS[2 * exponent + 1] = power.low;
            power.multiply(0, 10);
        }
    }

    private final byte[] digits = new byte[NumberPrinter.ROOM];
    private long high;
    private long low;

    /** Takes the value of a long. */
    public Int128 set(long value) {
        return set(value >> 63, value);
    }

    /** Takes the unscaled value of a row of decimals. */
    public Int128 read(Column decimals, int row) {
        return set(Decimals.high(decimals, row), Decimals.low(decimals, row));
    }

    /** Takes the value whose two's complement has these halves. */
    public Int128 set(long highHalf, long lowHalf) {
        high = highHalf;
        low = lowHalf;
        return this;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    /** Tells whether {@link #low} is the whole value. */
    public boolean fitsLong() {
        return high == low >> 63;
    }

    /** Tells whether the value has at most so many digits, which are no more than 38. */
    public boolean fitsDigits(int count) {
        if (count > LONG_DIGITS && fitsLong()) {
            return true;
        }
        long magnitudeHigh = high < 0 ? negatedHigh(high, low) : high;
        int order = Long.compareUnsigned(magnitudeHigh, POWERS[2 * count]);
        return order < 0 || (order == 0 && Long.compareUnsigned(high < 0 ? -low : low, POWERS[2 * count + 1]) < 0);
    }

    /** Returns a number with the sign of this minus the other. */
    public int compare(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    /** Changes the sign. */
    public Int128 negate() {
        return set(negatedHigh(high, low), -low);
    }

    /** Adds the value with these halves, and tells whether the sum fits. If not, it has wrapped around. */
    public boolean add(long otherHigh, long otherLow) {
        long before = high;
        low += otherLow;
        high += otherHigh + (Long.compareUnsigned(low, otherLow) < 0 ? 1 : 0);
        return ((before ^ high) & (otherHigh ^ high)) >= 0;
    }

    /** Multiplies by the value with these halves, and tells whether the product fits. */
    public boolean multiply(long otherHigh, long otherLow) {
        if (fitsLong() && otherHigh == otherLow >> 63) {
            set(Math.multiplyHigh(low, otherLow), low * otherLow);
            return true;
        }
        boolean negative = (high ^ otherHigh) < 0;
        if (high < 0) {
            negate();
        }
        boolean fits = otherHigh < 0
                ? multiplyMagnitudes(negatedHigh(otherHigh, otherLow), -otherLow)
                : multiplyMagnitudes(otherHigh, otherLow);
        if (negative) {
            negate();
        }
        return fits;
    }

    /** Multiplies by ten to a power from -38 to 38, and tells whether the result is whole and fits. */
    public boolean shift(int exponent) {
        if (exponent >= 0) {
            return exponent == 0 || multiply(POWERS[2 * exponent], POWERS[2 * exponent + 1]);
        }
        return truncate(-exponent);
    }

    /** Drops the last digits, toward zero, and tells whether they were all zeros. */
    public boolean truncate(int count) {
        boolean negative = high < 0;
        if (negative) {
            negate();
        }
        boolean exact = true;
        for (int left = count; left > 0; left -= INT_DIGITS) {
            exact &= divideMagnitude(PowersOfTen.asLong(Math.min(left, INT_DIGITS))) == 0;
        }
        if (negative) {
            negate();
        }
        return exact;
    }

    /** Returns the double that is nearest to the decimal with these digits and a scale. */
    public double toDouble(int scale) {
        if (fitsLong() && low > -Doubles.LARGEST_SAFE && low < Doubles.LARGEST_SAFE && scale <= LONG_DIGITS) {
            return (double) low / (double) PowersOfTen.asLong(scale);
        }
        return JavaDoubleParser.parseDouble(digits, 0, print(scale, digits, 0));
    }

    /** Returns the value as an object. */
    public BigInteger toBigInteger() {
        return new BigInteger(
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
    }

    /** Prints the decimal with these digits and a scale, in at most 41 bytes, and returns the position after it. */
    public int print(int scale, byte[] out, int position) {
        long keptHigh = high;
        long keptLow = low;
        if (keptHigh < 0) {
            negate();
        }
        int first = digits.length;
        for (int count = 0; count <= scale || (high | low) != 0; count++) {
            if (count == scale && scale > 0) {
                digits[--first] = '.';
            }
            digits[--first] = (byte) ('0' + divideMagnitude(10));
        }
        if (keptHigh < 0) {
            digits[--first] = '-';
        }
        set(keptHigh, keptLow);
        System.arraycopy(digits, first, out, position, digits.length - first);
        return position + digits.length - first;
    }

    /** Moves the digits of a value that is not negative to the left, and puts one in the last place. It must fit. */
    void appendDigit(int places, int digit) {
        if (places == 1 && high == 0 && low >= 0 && low < Long.MAX_VALUE / 10) {
            low = low * 10 + digit;
        } else {
            shift(places);
            add(0, digit);
        }
    }

    private boolean multiplyMagnitudes(long otherHigh, long otherLow) {
        long upper = high | otherHigh;
        long across = high != 0 ? otherLow : low;
        long cross = upper * across;
        boolean fits = (high == 0 || otherHigh == 0) && unsignedMultiplyHigh(upper, across) == 0 && cross >= 0;
        long carry = unsignedMultiplyHigh(low, otherLow);
        set(cross + carry, low * otherLow);
        return fits && carry >= 0 && high >= 0;
    }

    /** Divides by a number below 2^31, and returns the remainder. */
    private long divideMagnitude(long divisor) {
        if (high == 0 && low >= 0) {
            long remainder = low % divisor;
            low /= divisor;
            return remainder;
        }
        long middle = (high % divisor) << 32 | low >>> 32;
        long bottom = (middle % divisor) << 32 | (low & LOW_HALF);
        set(high / divisor, (middle / divisor) << 32 | bottom / divisor);
        return bottom % divisor;
    }

    private static long negatedHigh(long high, long low) {
        return low == 0 ? -high : ~high;
    }

    private static long unsignedMultiplyHigh(long left, long right) {
        return Math.multiplyHigh(left, right) + ((left >> 63) & right) + ((right >> 63) & left);
    }
}

package io.dstream.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/**
 * The hot path for numbers as programs print them: a minus sign, digits with no leading zero, and a fraction.
 *
 * <p>It declines all else, which {@link NumberParser} then judges. Eight digits are converted by three multiplications,
 * with no branch on their count, since a mispredicted branch costs more than the whole conversion.
 */
public final class PlainNumbers {
    /** What {@link #parseLong} returns for text that it declines. */
    public static final long DECLINED = Long.MIN_VALUE;

    /** The bytes that must follow a number in its array, because whole words are read. */
    public static final int SLACK = 16;

    private static final int MAX_DIGITS = 18;
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    private PlainNumbers() {}

    /** Returns the integer of up to 18 digits in a range, or {@link #DECLINED}. */
    public static long parseLong(byte[] bytes, int start, int end) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int length = end - first;
        long word = Words.read(bytes, first);
        if (length <= 0 || hasLeadingZero(word, length)) {
            return DECLINED;
        }
        long magnitude = length <= Long.BYTES ? digits(word, length) : manyDigits(bytes, first, length);
        return magnitude < 0 ? DECLINED : (magnitude ^ sign) - sign;
    }

    /** Returns the correctly rounded number in a range, whose decimal mark is {@code point}, or NaN to decline it. */
    public static double parseDouble(byte[] bytes, int start, int end, byte point) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int length = end - first;
        long word = Words.read(bytes, first);
        int whole = Math.min(Long.numberOfTrailingZeros(nonDigits(word ^ Words.ZERO_DIGITS)) >>> 3, length);
        if (whole <= 0 || hasLeadingZero(word, whole)) {
            return Double.NaN;
        }
        if (whole == length) {
            return withSign((double) digits(word, length), sign);
        }
        int fraction = length - whole - 1;
        if (length > Long.BYTES + 1 || fraction == 0 || bytes[first + whole] != point) {
            return parseLongerDouble(bytes, start, end, point);
        }
        long beforePoint = -1L >>> (Long.SIZE - Byte.SIZE * whole);
        long mantissa = digits((word & beforePoint) | (Words.read(bytes, first + 1) & ~beforePoint), length - 1);
        return mantissa < 0 ? Double.NaN : withSign((double) mantissa / PowersOfTen.asDouble(fraction), sign);
    }

    private static double parseLongerDouble(byte[] bytes, int start, int end, byte point) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int mark = first;
        while (mark < end && Words.isDigit(bytes[mark])) {
            mark++;
        }
        long whole = manyDigits(bytes, first, mark - first);
        if (mark == end) {
            return whole < 0 || whole > LARGEST_EXACT_DOUBLE ? Double.NaN : withSign((double) whole, sign);
        }
        int fractionLength = end - mark - 1;
        long fraction = manyDigits(bytes, mark + 1, fractionLength);
        if (bytes[mark] != point || whole < 0 || fraction < 0) {
            return Double.NaN;
        }
        if (end - first - 1 <= MAX_DIGITS) {
            long mantissa = whole * PowersOfTen.asLong(fractionLength) + fraction;
            if (mantissa <= LARGEST_EXACT_DOUBLE) {
                // Both operands are exact, so the division rounds just once.
                return withSign((double) mantissa / PowersOfTen.asDouble(fractionLength), sign);
            }
        }
        return point == '.' ? JavaDoubleParser.parseDouble(bytes, start, end - start) : Double.NaN;
    }

    /** Returns the value of the first one to eight bytes of a word, or -1 if they are not all digits. */
    static long digits(long word, int count) {
        long value = (word ^ Words.ZERO_DIGITS) << (Long.SIZE - Byte.SIZE * count);
        if (nonDigits(value) != 0) {
            return -1;
        }
        long pairs = ((value * (10 * (1 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long quads = ((pairs * (100 * (1 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (quads * (10_000 * (1L << 32) + 1)) >>> 32;
    }

    private static long manyDigits(byte[] bytes, int start, int count) {
        if (count <= 0 || count > MAX_DIGITS) {
            return -1;
        }
        int head = ((count - 1) & 7) + 1;
        long value = digits(Words.read(bytes, start), head);
        for (int done = head; done < count && value >= 0; done += Long.BYTES) {
            long next = digits(Words.read(bytes, start + done), Long.BYTES);
            value = next < 0 ? -1 : value * 100_000_000 + next;
        }
        return value;
    }

    /** Marks the bytes above nine. */
    static long nonDigits(long values) {
        return ((values + 0x7676767676767676L) | values) & Words.HIGH_BITS;
    }

    private static boolean hasLeadingZero(long word, int digits) {
        // One comparison, as a lone zero is too common and too irregular to branch on.
        return (((int) word & 0xFF) ^ '0') + ((digits - 2) >>> 31) == 0;
    }

    /** Returns -1 for a minus sign and 0 for any other byte. */
    private static int minusSign(byte first) {
        return (((first & 0xFF) ^ '-') - 1) >> 31;
    }

    private static double withSign(double magnitude, int sign) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) | ((long) sign << 63));
    }
}

package io.dstream.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/**
 * The hot path for numbers as programs print them: a minus sign, digits with no leading zero, a fraction and an exponent.
 *
 * <p>It declines all else, and digits that a double may lose, which {@link NumberParser} then judges. Eight digits are
 * converted by three multiplications, with no branch on their count, since a mispredicted branch costs more than the whole
 * conversion.
 */
public final class PlainNumbers {
    /** What {@link #parseLong} returns for text that it declines. */
    public static final long DECLINED = Long.MIN_VALUE;

    /** The bytes that must follow a number in its array, because whole words are read. */
    public static final int SLACK = 16;

    private static final int MAX_DIGITS = 18;
    private static final int MAX_EXPONENT_DIGITS = 3;

    /** What is smaller starts with a needless zero. */
    private static final long[] LEAST_OF_LENGTH = {0, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000};

    private PlainNumbers() {}

    /** Returns the natural number of up to eight digits in a range, or -1. */
    public static long parseShortNatural(byte[] bytes, int start, int end) {
        int length = end - start;
        long digits = (Words.read(bytes, start) ^ Words.ZERO_DIGITS) << (-length * Byte.SIZE);
        long value = value(digits);
        return (length - 1) >>> 3 == 0 && nonDigits(digits) == 0 && value >= LEAST_OF_LENGTH[(length - 1) & 7]
                ? value
                : -1;
    }

    /** Returns the integer in a range, or {@link #DECLINED}. */
    public static long parseLong(byte[] bytes, int start, int end) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        // One more digit fits an unsigned long, so a number that is too large comes out negative.
        long magnitude = manyDigits(bytes, first, end - first, MAX_DIGITS + 1);
        return magnitude < 0 || leadingZero(bytes[first] ^ '0', end - first) < 0 ? DECLINED : (magnitude ^ sign) - sign;
    }

    /** Returns the correctly rounded number in a range, whose decimal mark is {@code point}, or NaN to decline it. */
    public static double parseDouble(byte[] bytes, int start, int end, byte point) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int mark = endOfDigits(bytes, first, end);
        long whole = manyDigits(bytes, first, mark - first);
        if (whole < 0 || leadingZero(bytes[first] ^ '0', mark - first) < 0) {
            return Double.NaN;
        }
        if (mark == end) {
            return whole > Doubles.LARGEST_SAFE ? Double.NaN : (double) whole * PowersOfTen.asSignedDouble(0, sign);
        }
        int significant = mark + 1;
        while (whole == 0 && end - significant > MAX_DIGITS && bytes[significant] == '0') {
            significant++;
        }
        long fraction = manyDigits(bytes, significant, end - significant);
        if (bytes[mark] != point || fraction < 0) {
            return Double.NaN;
        }
        int scale = end - mark - 1;
        int count = end - significant + (whole == 0 ? 0 : mark - first);
        long digits = whole * PowersOfTen.asLong(end - significant) + fraction;
        return nearest(bytes, start, end, point, digits, count, scale, Doubles.KEPT_DIGITS);
    }

    /** Does the same, but allows an exponent that has a sign or follows a fraction. A bare {@code 12e3} may be a code. */
    public static double parseScientific(byte[] bytes, int start, int end, byte point) {
        double value = parseDouble(bytes, start, end, point);
        return Double.isNaN(value) ? withExponent(bytes, start, end, point) : value;
    }

    private static double withExponent(byte[] bytes, int start, int end, byte point) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int mark = endOfDigits(bytes, first, end);
        int letter = bytes[mark] == point ? endOfDigits(bytes, mark + 1, end) : mark;
        int places = Math.max(letter - mark - 1, 0);
        int exponentSign = minusSign(bytes[letter + 1]);
        int exponentStart = letter + 1 + (bytes[letter + 1] == '+' ? 1 : -exponentSign);
        long whole = manyDigits(bytes, first, mark - first);
        long fraction = letter == mark ? 0 : manyDigits(bytes, mark + 1, places);
        long exponent = manyDigits(bytes, exponentStart, end - exponentStart, MAX_EXPONENT_DIGITS);
        if ((whole | fraction | exponent | leadingZero(bytes[first] ^ '0', mark - first)) < 0
                || (bytes[letter] | 0x20) != 'e'
                || exponentStart == mark + 1) {
            return Double.NaN;
        }
        int scale = places - (((int) exponent ^ exponentSign) - exponentSign);
        int count = mark - first + places;
        long digits = whole * PowersOfTen.asLong(places) + fraction;
        return nearest(bytes, start, end, point, digits, count, scale, FloatPrints.PRINTED_DIGITS);
    }

    /**
     * Rounds the number in a range, of which {@code digits} has the low 64 bits. It declines one that is out of range, or has more
     * digits than are trusted and may not give them back.
     */
    private static double nearest(
            byte[] bytes, int start, int end, byte point, long digits, int count, int scale, int trustedDigits) {
        double value = count <= MAX_DIGITS && scale >= 0 ? FloatPrints.nearest(digits, scale) : Double.NaN;
        if (!Double.isNaN(value)) {
            return value * PowersOfTen.asSignedDouble(0, minusSign(bytes[start]));
        }
        value = point == '.' ? JavaDoubleParser.parseDouble(bytes, start, end - start) : value;
        boolean isKept = count <= trustedDigits || FloatPrints.surelyGivesBack(value, digits, count, scale);
        return isKept && value != 0 && Double.isFinite(value) ? value : Double.NaN;
    }

    /**
     * Puts into a number the unscaled value of a range with a decimal mark and up to 18 digits on each side of it, and tells
     * whether it is that, and has no more places than a scale.
     */
    public static boolean parseDecimal(byte[] bytes, int start, int end, byte point, int scale, Int128 unscaled) {
        int first = start - minusSign(bytes[start]);
        int mark = endOfDigits(bytes, first, end);
        int places = end - mark - 1;
        long whole = manyDigits(bytes, first, mark - first);
        long fraction = manyDigits(bytes, mark + 1, places);
        if ((whole | fraction | (scale - places) | leadingZero(bytes[first] ^ '0', mark - first)) < 0
                || bytes[mark] != point) {
            return false;
        }
        long power = PowersOfTen.asLong(places);
        unscaled.set(Math.multiplyHigh(whole, power), whole * power).add(0, fraction);
        if (first > start) {
            unscaled.negate();
        }
        return unscaled.shift(scale - places);
    }

    private static int endOfDigits(byte[] bytes, int start, int end) {
        int position =
                start + (Long.numberOfTrailingZeros(nonDigits(Words.read(bytes, start) ^ Words.ZERO_DIGITS)) >>> 3);
        while (position >= start + Long.BYTES && position < end && Words.isDigit(bytes[position])) {
            position++;
        }
        return Math.min(position, end);
    }

    /** Returns the value of the first one to eight bytes of a word, or -1 if they are not all digits. */
    private static long digits(long word, int count) {
        long aligned = (word ^ Words.ZERO_DIGITS) << (-count * Byte.SIZE);
        return nonDigits(aligned) == 0 ? value(aligned) : -1;
    }

    /** Returns the number whose eight digits are the bytes of a word, joining neighbours in all lanes at once. */
    static long value(long digits) {
        long pairs = ((digits * (10 * (1 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long quads = ((pairs * (100 * (1 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (quads * (10_000 * (1L << 32) + 1)) >>> 32;
    }

    private static long manyDigits(byte[] bytes, int start, int count) {
        return manyDigits(bytes, start, count, MAX_DIGITS);
    }

    private static long manyDigits(byte[] bytes, int start, int count, int most) {
        if (count <= 0 || count > most) {
            return -1;
        }
        // A loop over these three words would cost more than they do.
        long value = digits(Words.read(bytes, start), ((count - 1) & 7) + 1);
        if (count > 2 * Long.BYTES) {
            value = withEightMore(value, Words.read(bytes, start + count - 2 * Long.BYTES));
        }
        return count > Long.BYTES ? withEightMore(value, Words.read(bytes, start + count - Long.BYTES)) : value;
    }

    private static long withEightMore(long value, long word) {
        long more = digits(word, Long.BYTES);
        return (value | more) < 0 ? -1 : value * 100_000_000 + more;
    }

    /** Marks the bytes above nine. */
    static long nonDigits(long values) {
        return ((values + 0x7676767676767676L) | values) & Words.HIGH_BITS;
    }

    /** Returns a negative number if the first of several digits is zero. A lone zero is too irregular to branch on. */
    private static int leadingZero(long digits, int count) {
        return (((int) digits & 0xFF) - 1) & (1 - count);
    }

    /** Returns -1 for a minus sign and 0 for any other byte. */
    static int minusSign(byte first) {
        return (((first & 0xFF) ^ '-') - 1) >> 31;
    }
}

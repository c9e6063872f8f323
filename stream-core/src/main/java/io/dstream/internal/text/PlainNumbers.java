package io.dstream.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/**
 * The hot path for numbers as programs print them: a minus sign, digits with no leading zero, and a fraction.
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

    /** From here on the last bit of a double counts ones. */
    private static final double TWO_TO_THE_52 = 0x1p52;

    /** By 16 times the length of a short number plus that of its whole part, the bytes that its digits take in a word, or zero. */
    private static final long[] DIGITS_OF_SHAPE = new long[1 << Byte.SIZE];

    static {
        for (int whole = 1; whole < Long.BYTES; whole++) {
            for (int digits = whole; digits <= Long.BYTES; digits++) {
                int length = digits == whole ? digits : digits + 1;
                DIGITS_OF_SHAPE[length << 4 | whole] = -1L >>> (-digits * Byte.SIZE);
            }
        }
    }

    private PlainNumbers() {}

    /** Returns the integer of up to 18 digits in a range, or {@link #DECLINED}. */
    public static long parseLong(byte[] bytes, int start, int end) {
        int length = end - start;
        long word = Words.read(bytes, start) ^ Words.ZERO_DIGITS;
        long aligned = word << (-length * Byte.SIZE);
        int misshapen = (length - 1) >>> 3 | leadingZero(word, length) >>> 31;
        return misshapen == 0 && nonDigits(aligned) == 0 ? value(aligned) : parseSignedOrLong(bytes, start, end);
    }

    private static long parseSignedOrLong(byte[] bytes, int start, int end) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        long magnitude = manyDigits(bytes, first, end - first);
        return magnitude < 0 || leadingZero(bytes[first] ^ '0', end - first) < 0 ? DECLINED : (magnitude ^ sign) - sign;
    }

    /**
     * Returns the correctly rounded number in a range, whose decimal mark is {@code point}, or NaN to decline it. A short one is
     * read as eight digits, filled up with zeros on the right, which one exact power of ten then divides.
     */
    public static double parseDouble(byte[] bytes, int start, int end, byte point) {
        int sign = minusSign(bytes[start]);
        int first = start - sign;
        int length = end - first;
        long word = Words.read(bytes, first) ^ Words.ZERO_DIGITS;
        long others = nonDigits(word);
        int whole = Long.numberOfTrailingZeros(others) >>> 3;
        long kept = DIGITS_OF_SHAPE[(length << 4 | whole) & 0xFF];
        long shifted = Words.read(bytes, first + 1) ^ Words.ZERO_DIGITS;
        long digits = (shifted ^ ((word ^ shifted) & ((others ^ (others - 1)) >>> Byte.SIZE))) & kept;
        int otherMark = (bytes[first + whole] ^ point) & ((whole - length) >> 31);
        if (kept == 0 || (otherMark | length >>> 4 | leadingZero(word, whole) >>> 31) != 0 || nonDigits(digits) != 0) {
            return parseLongDouble(bytes, start, end, point);
        }
        // A cast would wait for the division before it, whose register it only partly overwrites.
        double exact =
                Double.longBitsToDouble(value(digits) | Double.doubleToRawLongBits(TWO_TO_THE_52)) - TWO_TO_THE_52;
        return exact / PowersOfTen.asSignedDouble(Long.BYTES - whole, sign);
    }

    private static double parseLongDouble(byte[] bytes, int start, int end, byte point) {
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
        double value = count <= MAX_DIGITS ? FloatPrints.nearest(digits, scale) : Double.NaN;
        if (!Double.isNaN(value)) {
            return value * PowersOfTen.asSignedDouble(0, sign);
        }
        value = point == '.' ? JavaDoubleParser.parseDouble(bytes, start, end - start) : value;
        return count <= FloatPrints.KEPT_DIGITS || FloatPrints.surelyGivesBack(value, digits, count, scale)
                ? value
                : Double.NaN;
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
        while (position < end && Words.isDigit(bytes[position])) {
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

    /** Returns a negative number if the first of several digits is zero. A lone zero is too irregular to branch on. */
    private static int leadingZero(long digits, int count) {
        return (((int) digits & 0xFF) - 1) & (1 - count);
    }

    /** Returns -1 for a minus sign and 0 for any other byte. */
    static int minusSign(byte first) {
        return (((first & 0xFF) ^ '-') - 1) >> 31;
    }
}

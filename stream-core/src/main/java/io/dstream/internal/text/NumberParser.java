package io.dstream.internal.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads any spelling of a number under one convention for the decimal mark and digit groups, and remembers how it was
 * spelt. After {@link #parse} succeeds, the other methods describe that number. Not for use by two threads.
 */
public final class NumberParser {
    /** Longer text is no number: the exact decimal expansion of a double has at most 1,077 characters. */
    private static final int MAX_LENGTH = 1100;

    private static final int MAX_LONG_DIGITS = 20;
    private static final long UNSIGNED_TENTH = Long.divideUnsigned(-1L, 10);

    private static final byte[] MINUS_SIGN = "\u2212".getBytes(StandardCharsets.UTF_8);

    private final byte point;
    private final byte[][] groupMarks;

    /** The number as Java spells it. */
    private byte[] plain = new byte[32];

    private int length;
    private int wholeDigits;
    private int mantissaEnd;
    private boolean negative;
    private boolean plusSign;
    private boolean leadingZero;
    private boolean hasPoint;
    private boolean hasExponent;
    private boolean bareExponent;
    private boolean codeLike;
    private boolean word;
    private boolean allZeros;
    private long integer;

    /** Creates a parser for a decimal mark and the marks, if any, that may stand between groups of three digits. */
    public NumberParser(char point, String... groupMarks) {
        this.point = (byte) point;
        this.groupMarks = new byte[groupMarks.length][];
        for (int i = 0; i < groupMarks.length; i++) {
            this.groupMarks[i] = groupMarks[i].getBytes(StandardCharsets.UTF_8);
        }
    }

    /** Tells whether a range is a number, {@code NaN}, {@code Inf} or {@code Infinity}. */
    public boolean parse(byte[] bytes, int start, int end) {
        if (start >= end || end - start > MAX_LENGTH) {
            return false;
        }
        if (plain.length < end - start) {
            plain = new byte[MAX_LENGTH];
        }
        length = 0;
        allZeros = true;
        boolean typographic = end - start > MINUS_SIGN.length
                && Arrays.equals(bytes, start, start + MINUS_SIGN.length, MINUS_SIGN, 0, MINUS_SIGN.length);
        negative = bytes[start] == '-' || typographic;
        plusSign = bytes[start] == '+';
        hasPoint = hasExponent = bareExponent = codeLike = word = false;
        if (negative) {
            plain[length++] = '-';
        }
        int first = start + (typographic ? MINUS_SIGN.length : negative || plusSign ? 1 : 0);
        int position = copyWholePart(bytes, first, end);
        if (position < 0) {
            return false;
        }
        wholeDigits = negative ? length - 1 : length;
        leadingZero = wholeDigits > 1 && bytes[first] == '0';
        int digits = wholeDigits;
        if (position < end && bytes[position] == point) {
            hasPoint = true;
            plain[length++] = '.';
            int fractionEnd = copyDigits(bytes, position + 1, end);
            digits += fractionEnd - position - 1;
            position = fractionEnd;
        }
        if (digits == 0) {
            return copyWord(bytes, first, end);
        }
        mantissaEnd = length;
        return position == end || copyExponent(bytes, position, end);
    }

    private int copyWholePart(byte[] bytes, int first, int end) {
        int position = copyDigits(bytes, first, end);
        if (position == first || position - first > 3 || bytes[first] == '0') {
            return position;
        }
        boolean grouped = false;
        for (byte[] mark : groupMarks) {
            while (position + mark.length < end
                    && Arrays.equals(bytes, position, position + mark.length, mark, 0, mark.length)) {
                int groupStart = position + mark.length;
                position = copyDigits(bytes, groupStart, end);
                if (position - groupStart != 3) {
                    return -1;
                }
                grouped = true;
            }
            if (grouped) {
                break;
            }
        }
        return position;
    }

    private int copyDigits(byte[] bytes, int start, int end) {
        int position = start;
        for (; position < end && Words.isDigit(bytes[position]); position++) {
            plain[length++] = bytes[position];
            allZeros &= hasExponent || bytes[position] == '0';
        }
        return position;
    }

    private boolean copyExponent(byte[] bytes, int start, int end) {
        if ((bytes[start] | 0x20) != 'e') {
            return false;
        }
        hasExponent = true;
        plain[length++] = 'e';
        int first = start + 1;
        if (first < end && (bytes[first] == '-' || bytes[first] == '+')) {
            plain[length++] = bytes[first++];
        } else {
            bareExponent = !hasPoint && !negative && !plusSign;
            codeLike = bytes[start] == 'E' && !hasPoint;
        }
        return first < end && copyDigits(bytes, first, end) == end;
    }

    private boolean copyWord(byte[] bytes, int start, int end) {
        boolean infinite = Words.spells(bytes, start, end, "inf") || Words.spells(bytes, start, end, "infinity");
        word = infinite || Words.spells(bytes, start, end, "nan");
        if (word) {
            String spelling = infinite ? "Infinity" : "NaN";
            for (int i = 0; i < spelling.length(); i++) {
                plain[length++] = (byte) spelling.charAt(i);
            }
        }
        return word;
    }

    /** Tells whether the number is only digits, with perhaps a sign and groups. */
    public boolean isWrittenAsInteger() {
        return !hasPoint && !hasExponent && !word;
    }

    /** Tells whether the number is spelt like a code, as {@code 0017} and {@code 12E3} are. */
    public boolean looksLikeCode() {
        return leadingZero || codeLike;
    }

    /** Tells whether the number is only digits around an {@code e}, as {@code 1e6} and the hash {@code 1234e56} are. */
    public boolean hasBareExponent() {
        return bareExponent;
    }

    /** Tells whether it is {@code NaN} or an infinity. */
    public boolean isWord() {
        return word;
    }

    public boolean hasPlusSign() {
        return plusSign;
    }

    public boolean hasMinusSign() {
        return negative;
    }

    /** Returns the count of digits before the decimal mark. */
    public int wholeDigits() {
        return wholeDigits;
    }

    /** Returns the nearest double. */
    public double toDouble() {
        // Most runs then never load the general parser.
        double value = length + PlainNumbers.SLACK <= plain.length
                ? PlainNumbers.parseDouble(plain, 0, length, (byte) '.')
                : Double.NaN;
        return Double.isNaN(value) ? JavaDoubleParser.parseDouble(plain, 0, length) : value;
    }

    /** Returns the nearest float. */
    public float toFloat() {
        return JavaFloatParser.parseFloat(plain, 0, length);
    }

    /** Tells whether rounding the number gave infinity or zero although it is neither. */
    public boolean isLostIn(double rounded) {
        return !word && (Double.isInfinite(rounded) || (rounded == 0 && !allZeros));
    }

    /** Returns the digits after the point, if the number is written with no exponent. It is negative for {@code 1e3}. */
    public long places() {
        return mantissaEnd - wholeEnd() - (hasPoint ? 1 : 0) - exponent();
    }

    /** Returns the digits before the point likewise, from the first that is not zero. It is negative for {@code 0.01}. */
    public long magnitude() {
        int first = firstSignificant();
        return allZeros ? 0 : wholeEnd() - first + (first > wholeEnd() ? 1 : 0) + exponent();
    }

    /** Tells whether the number has more digits than every double keeps, apart from zeros at its ends. */
    public boolean hasManyDigits() {
        return significantDigits() > Doubles.KEPT_DIGITS;
    }

    /**
     * Tells whether the number has digits that its nearest double lacks, as {@code 12345678901234567.89} does. The print
     * of a double has none however long it is, and a number with an exponent and up to 17 digits is taken for one.
     */
    public boolean hasDigitsBeyond(double nearest) {
        int count = significantDigits();
        if (count <= (hasExponent ? FloatPrints.PRINTED_DIGITS : Doubles.KEPT_DIGITS)) {
            return false;
        }
        if (isLostIn(nearest)) {
            return true;
        }
        long digits = 0;
        for (int i = firstSignificant(), left = count; left > 0; i++) {
            if (plain[i] != '.') {
                digits = digits * 10 + (plain[i] - '0');
                left--;
            }
        }
        int scale = (int) (count - magnitude());
        if (FloatPrints.surelyGivesBack(nearest, digits, count, scale)) {
            return false;
        }
        BigDecimal error = toBigDecimal().subtract(new BigDecimal(nearest)).abs();
        return error.compareTo(BigDecimal.valueOf(5, scale + 1)) > 0;
    }

    private int significantDigits() {
        if (word || allZeros) {
            return 0;
        }
        int first = firstSignificant();
        int end = mantissaEnd;
        while (plain[end - 1] <= '0') {
            end--;
        }
        return end - first - (first < wholeEnd() && wholeEnd() < end ? 1 : 0);
    }

    private int firstSignificant() {
        int first = 0;
        while (first < mantissaEnd && plain[first] <= '0') {
            first++;
        }
        return first;
    }

    private int wholeEnd() {
        return wholeDigits + (negative ? 1 : 0);
    }

    private long exponent() {
        return hasExponent ? writtenExponent(mantissaEnd + 1) : 0;
    }

    private BigDecimal toBigDecimal() {
        return new BigDecimal(new String(plain, 0, length, StandardCharsets.US_ASCII));
    }

    /** Tells whether the number is exactly a signed, or an unsigned, 64-bit integer, which {@link #toLong} then gives. */
    public boolean fitsLong(boolean unsigned) {
        if (!(isWrittenAsInteger() ? sumDigits(plain, negative ? 1 : 0, length) : sumDigitsOfWholeValue())) {
            return false;
        }
        long magnitude = integer;
        integer = negative ? -magnitude : magnitude;
        if (unsigned) {
            return !negative || magnitude == 0;
        }
        return magnitude >= 0 || (negative && magnitude == Long.MIN_VALUE);
    }

    /** Returns the integer that {@link #fitsLong} found. */
    public long toLong() {
        return integer;
    }

    /** Tells whether the number is exactly a decimal of a precision and scale, and if so gives its unscaled value. */
    public boolean fitsDecimal(int precision, int scale, Int128 unscaled) {
        unscaled.set(0);
        if (word || allZeros) {
            return !word;
        }
        int digits = 0;
        int zeros = 0;
        long exponent = (long) scale + wholeDigits;
        int position = negative ? 1 : 0;
        for (; position < length && plain[position] != 'e'; position++) {
            if (plain[position] > '0') {
                int step = digits == 0 ? 1 : zeros + 1;
                digits += step;
                if (digits > precision) {
                    return false;
                }
                unscaled.appendDigit(step, plain[position] - '0');
                exponent -= zeros + 1;
                zeros = 0;
            } else if (plain[position] == '0') {
                zeros++;
            }
        }
        exponent += exponent();
        if (negative) {
            unscaled.negate();
        }
        return exponent >= 0 && digits + exponent <= precision && unscaled.shift((int) exponent);
    }

    /** Returns the exponent that starts at a position, or one just as hopeless if it is huge. */
    private long writtenExponent(int start) {
        long magnitude = 0;
        for (int i = Words.isDigit(plain[start]) ? start : start + 1; i < length; i++) {
            magnitude = Math.min(magnitude * 10 + plain[i] - '0', Integer.MAX_VALUE);
        }
        return plain[start] == '-' ? -magnitude : magnitude;
    }

    private boolean sumDigits(byte[] digits, int start, int end) {
        integer = 0;
        for (int i = start; i < end; i++) {
            long next = integer * 10 + (digits[i] - '0');
            if (Long.compareUnsigned(integer, UNSIGNED_TENTH) > 0 || Long.compareUnsigned(next, integer * 10) < 0) {
                return false;
            }
            integer = next;
        }
        return true;
    }

    /** Takes {@code 3.0} and {@code 1e3} exactly, which a double would not. */
    private boolean sumDigitsOfWholeValue() {
        if (word || allZeros) {
            integer = 0;
            return !word;
        }
        if (!hasExponent) {
            int end = length;
            while (end > wholeEnd() && plain[end - 1] <= '0') {
                end--;
            }
            return end == wholeEnd() && sumDigits(plain, negative ? 1 : 0, end);
        }
        double magnitude = Math.abs(toDouble());
        if (magnitude < 1 || magnitude > Math.pow(10, MAX_LONG_DIGITS)) {
            return false;
        }
        BigDecimal value = toBigDecimal().stripTrailingZeros();
        byte[] digits = value.abs().toPlainString().getBytes(StandardCharsets.US_ASCII);
        return value.scale() <= 0 && sumDigits(digits, 0, digits.length);
    }
}

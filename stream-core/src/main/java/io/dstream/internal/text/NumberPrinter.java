package io.dstream.internal.text;

/**
 * Prints numbers as ASCII. Each method writes at a position, returns the position after the text, and may scribble on
 * {@link #ROOM} bytes. Not for use by two threads.
 */
public final class NumberPrinter {
    /** The bytes that must be free for any one number or time. */
    public static final int ROOM = 48;

    private static final int EIGHT_DIGITS = 100_000_000;
    private static final int MOST_DIGITS = 17;
    private static final int LOWEST_PLAIN_EXPONENT = -5;
    private static final int HIGHEST_PLAIN_EXPONENT = 15;

    /** The text of each number below 1,000 in its low bytes, and its length in the highest. */
    private static final int[] SMALL = new int[1000];

    static {
        for (int value = 0; value < SMALL.length; value++) {
            int length = value < 10 ? 1 : value < 100 ? 2 : 3;
            int digits = value / 100 | (value / 10 % 10) << 8 | (value % 10) << 16 | 0x303030;
            SMALL[value] = (digits >>> (Byte.SIZE * (3 - length))) | length << 24;
        }
    }

    private final ShortestDecimal shortest = new ShortestDecimal();

    /** Prints a signed integer. */
    public static int printLong(long value, byte[] out, int position) {
        out[position] = '-';
        return printUnsigned(Math.abs(value), out, position + (int) (value >>> 63));
    }

    public static int printUnsigned(long value, byte[] out, int position) {
        if (value >= 0 && value < EIGHT_DIGITS) {
            return printShort((int) value, out, position);
        }
        long upper = (value >>> 1) / (EIGHT_DIGITS / 2);
        int end = printUnsigned(upper, out, position);
        Words.write(out, end, spread((int) (value - upper * EIGHT_DIGITS)) | Words.ZERO_DIGITS);
        return end + Long.BYTES;
    }

    /** Prints a decimal of up to 18 digits from its unscaled value, with every digit of its scale. */
    public static int printDecimal(long unscaled, int scale, byte[] out, int position) {
        if (scale == 0) {
            return printLong(unscaled, out, position);
        }
        long one = PowersOfTen.asLong(scale);
        long magnitude = Math.abs(unscaled);
        out[position] = '-';
        int point = printUnsigned(magnitude / one, out, position + (int) (unscaled >>> 63));
        // The added one keeps the leading zeros of the fraction, and the point takes its place.
        int end = printUnsigned(magnitude % one + one, out, point);
        out[point] = '.';
        return end;
    }

    /** Prints the shortest text that reads back as the same double, with no exponent from 1e-5 up to 1e16. */
    public int printDouble(double value, byte[] out, int position) {
        double magnitude = Math.abs(value);
        long scaled = (long) (magnitude * EIGHT_DIGITS + 0.5);
        out[position] = '-';
        int start = position + (int) (Double.doubleToRawLongBits(value) >>> 63);
        // Two decimals of up to 15 digits never share a double, so one that reads back is the shortest.
        if (magnitude < 1e7 && (double) scaled / EIGHT_DIGITS == magnitude && (scaled >= 1000 || scaled == 0)) {
            int whole = (int) magnitude;
            int point = printShort(whole, out, start);
            long fraction = spread((int) (scaled - (long) whole * EIGHT_DIGITS));
            out[point] = '.';
            Words.write(out, point + 1, fraction | Words.ZERO_DIGITS);
            return point + 1 + Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3);
        }
        if (!Double.isFinite(value)) {
            return printAscii(Double.toString(value), out, position);
        }
        shortest.findForDouble(magnitude);
        return printShortest(out, start);
    }

    /** Prints the shortest text that reads back as the same float. */
    public int printFloat(float value, byte[] out, int position) {
        if (value == 0 || !Float.isFinite(value)) {
            return printDouble(value, out, position);
        }
        out[position] = '-';
        shortest.findForFloat(Math.abs(value));
        return printShortest(out, value < 0 ? position + 1 : position);
    }

    /** Prints a bool, which is true unless it is held as 0. */
    public static int printBool(long value, byte[] out, int position) {
        int index = Long.signum(value) & 1;
        Words.write(out, position, Words.ofBool(index));
        return position + "false".length() - index;
    }

    /** Prints a word of ASCII letters. */
    public static int printAscii(String text, byte[] out, int position) {
        for (int i = 0; i < text.length(); i++) {
            out[position + i] = (byte) text.charAt(i);
        }
        return position + text.length();
    }

    /** Spells all 17 places and then counts the zeros at their end, since a branch on the length would be mispredicted. */
    private int printShortest(byte[] out, int start) {
        int count = digitCount(shortest.digits());
        int exponent = shortest.exponent() + count - 1;
        long digits = shortest.digits() * PowersOfTen.asLong(MOST_DIGITS - count);
        long upper = digits / EIGHT_DIGITS;
        long first = upper / EIGHT_DIGITS;
        long middle = spread((int) (upper - first * EIGHT_DIGITS));
        long last = spread((int) (digits - upper * EIGHT_DIGITS));
        int lastZeros = Long.numberOfLeadingZeros(last) >>> 3;
        int length = MOST_DIGITS - lastZeros - (lastZeros >>> 3) * (Long.numberOfLeadingZeros(middle) >>> 3);

        boolean isPlain = exponent >= LOWEST_PLAIN_EXPONENT && exponent <= HIGHEST_PLAIN_EXPONENT;
        int at = start + 1 + (isPlain ? Math.max(-exponent, 0) : 0);
        Words.write(out, start, Words.ZERO_DIGITS);
        out[at] = (byte) ('0' + first);
        Words.write(out, at + 1, middle | Words.ZERO_DIGITS);
        Words.write(out, at + 1 + Long.BYTES, last | Words.ZERO_DIGITS);
        if (isPlain && exponent < 0) {
            out[start + 1] = '.';
            return at + length;
        }
        insertPoint(isPlain ? exponent + 1 : 1, first | middle << Byte.SIZE | Words.ZERO_DIGITS, out, start);
        if (isPlain) {
            return at + Math.max(length, exponent + 2);
        }
        int end = length == 1 ? at : at + length;
        out[end] = 'e';
        return printLong(exponent, out, end + 1);
    }

    /** Moves the whole digits of a number, whose first eight are a word, back into the byte that was left before it. */
    private static void insertPoint(int wholeDigits, long head, byte[] out, int start) {
        if (wholeDigits < Long.BYTES) {
            long whole = (1L << (Byte.SIZE * wholeDigits)) - 1;
            Words.write(out, start, (head & whole) | (head << Byte.SIZE & ~whole));
        } else {
            System.arraycopy(out, start + 1, out, start, wholeDigits);
        }
        out[start + wholeDigits] = '.';
    }

    private static int digitCount(long positive) {
        // 1233 / 4096 is just under log10(2).
        int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(positive)) * 1233) >>> 12;
        return positive >= PowersOfTen.asLong(atLeast) ? atLeast + 1 : atLeast;
    }

    private static int printShort(int value, byte[] out, int position) {
        if (value < SMALL.length) {
            Words.write(out, position, SMALL[value]);
            return position + (SMALL[value] >>> 24);
        }
        long digits = spread(value);
        int leadingBits = Long.numberOfTrailingZeros(digits | (1L << 56)) & ~7;
        Words.write(out, position, (digits | Words.ZERO_DIGITS) >>> leadingBits);
        return position + Long.BYTES - (leadingBits >>> 3);
    }

    /** Puts each of eight digits in a byte, the first lowest, dividing by 100 and by 10 in all lanes at once. */
    static long spread(int value) {
        long upper = value / 10_000;
        long quads = upper | ((value - upper * 10_000) << 32);
        long hundreds = ((quads * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((quads - hundreds * 100) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((pairs - tens * 10) << 8);
    }
}

package io.dstream.internal.text;

import java.util.Arrays;

/**
 * Reads many numbers at once that have up to eight digits and are plain as {@link PlainNumbers} means it. Not for use by two threads.
 *
 * <p>Each is taken as eight digits, filled up with zeros on the right, which one exact power of ten then divides. Only the first
 * and the last loop go a number at a time. The JIT compiler turns those between into vector instructions, which Java 17 does only
 * for short loops whose constants are parameters, hence their shape.
 */
public final class ShortFloats {
    /** The most bytes that it reads as a number: a sign, the digits and a decimal mark. */
    public static final int LONGEST = Long.BYTES + 2;

    /** So many that the arrays stay in the fastest cache. */
    private static final int BATCH = 512;

    /** From here on the last bit of a double counts ones. */
    private static final double TWO_TO_THE_52 = 0x1p52;

    /** By a length without the sign, the bytes of a word that the text takes from its second byte on. */
    private static final long[] TAILS = new long[16];

    /** By 32 times that length, 16 for a sign, and the digits before the mark. It is NaN where those make no number. */
    private static final double[] DIVISORS = new double[512];

    static {
        Arrays.fill(DIVISORS, Double.NaN);
        for (int length = 1; length < LONGEST; length++) {
            TAILS[length] = length == 1 ? 0 : -1L >>> ((1 - length) * Byte.SIZE);
            for (int whole = 1; whole <= Math.min(length, Long.BYTES); whole++) {
                if (whole != length - 1) {
                    DIVISORS[length << 5 | whole] = PowersOfTen.asSignedDouble(Long.BYTES - whole, 0);
                    DIVISORS[length << 5 | 16 | whole] = PowersOfTen.asSignedDouble(Long.BYTES - whole, -1);
                }
            }
        }
    }

    private final long[] heads = new long[BATCH];
    private final long[] digits = new long[BATCH];
    private final long[] masks = new long[BATCH];
    private final long[] flaws = new long[BATCH];
    private final int[] shapes = new int[BATCH];

    /** Reads some ranges, lists the indexes of those that it declines, and returns how many they are. */
    public int read(byte[] text, int[] starts, int[] ends, int count, byte point, double[] out, int[] declined) {
        int declinedCount = 0;
        for (int from = 0; from < count; from += BATCH) {
            int size = Math.min(BATCH, count - from);
            gatherBatch(text, starts, ends, from, size);
            convert(size, point);
            declinedCount = divideBatch(out, from, size, declined, declinedCount);
        }
        return declinedCount;
    }

    private void convert(int count, byte point) {
        maskBatch(heads, digits, masks, count, Words.ZERO_DIGITS, 0xFF);
        findMarksInBatch(heads, masks, flaws, count, Words.repeat(0x76), Words.HIGH_BITS, Words.repeat(point ^ '0'), 1);
        joinBatch(heads, digits, masks, flaws, count, Words.repeat(0x76), Words.HIGH_BITS, 0x80);
        addPairsInBatch(digits, count, 0x00FF00FF00FF00FFL, 0x0000FFFF0000FFFFL);
        addHalvesInBatch(digits, flaws, count, 0, 0xFFFFFFFFL, Double.doubleToRawLongBits(TWO_TO_THE_52));
    }

    private void gatherBatch(byte[] text, int[] starts, int[] ends, int from, int count) {
        for (int index = 0; index < count; index++) {
            int start = starts[from + index];
            int sign = PlainNumbers.minusSign(text[start]);
            int first = start - sign;
            // A range that ends before it starts is thus too long.
            int length = Math.min((ends[from + index] - first) & Integer.MAX_VALUE, 15) & 15;
            heads[index] = Words.read(text, first);
            digits[index] = Words.read(text, first + 1);
            masks[index] = TAILS[length];
            shapes[index] = (2 * length - sign) << 4;
        }
    }

    /** Turns digits into their values, and what follows the text into zeros. The mask is then that of the head. */
    private static void maskBatch(long[] heads, long[] tails, long[] masks, int count, long zeros, long firstByte) {
        for (int index = 0; index < count; index++) {
            long mask = masks[index];
            long longer = mask << Byte.SIZE | firstByte;
            heads[index] = (heads[index] ^ zeros) & longer;
            tails[index] = (tails[index] ^ zeros) & mask;
            masks[index] = longer;
        }
    }

    /** Narrows the mask to the whole part. Any byte that is neither a digit nor the mark is a flaw. */
    private static void findMarksInBatch(
            long[] heads, long[] masks, long[] flaws, int count, long limits, long high, long points, long one) {
        for (int index = 0; index < count; index++) {
            long head = heads[index];
            long others = (((head + limits) | head) & high) >>> 7;
            masks[index] &= ((others - one) | others) ^ others;
            flaws[index] = (head ^ points) & ((others << Byte.SIZE) - others);
        }
    }

    /** Closes the gap of the mark. A second one is a flaw, and so is a zero that starts a longer whole part. */
    private static void joinBatch(
            long[] heads,
            long[] digits,
            long[] wholes,
            long[] flaws,
            int count,
            long limits,
            long high,
            long firstHigh) {
        for (int index = 0; index < count; index++) {
            long head = heads[index];
            long tail = digits[index];
            long whole = wholes[index];
            long joined = tail ^ ((head ^ tail) & whole);
            digits[index] = joined;
            flaws[index] |=
                    (((joined + limits) | joined) & high) | ((firstHigh - head) & firstHigh & (whole >>> Byte.SIZE));
        }
    }

    /** Leaves a number of four digits in each half of a word. Vectors of longs shift faster than they multiply. */
    private static void addPairsInBatch(long[] digits, int count, long evenBytes, long evenShorts) {
        for (int index = 0; index < count; index++) {
            long ones = digits[index];
            long pairs = ((ones << 3) + (ones << 1) + (ones >>> 8)) & evenBytes;
            digits[index] = ((pairs << 6) + (pairs << 5) + (pairs << 2) + (pairs >>> 16)) & evenShorts;
        }
    }

    /** Leaves the bits of a double: the number of all eight digits above two to the 52, or NaN after a flaw. */
    private static void addHalvesInBatch(
            long[] digits, long[] flaws, int count, long zero, long lowHalf, long exponent) {
        for (int index = 0; index < count; index++) {
            long halves = digits[index];
            long flaw = flaws[index];
            long upper = (halves << 13) + (halves << 11) + (halves << 4) - (halves << 8);
            long isFlawed = (flaw | (zero - flaw)) >>> 63;
            digits[index] = ((upper + (halves >>> 32)) & lowHalf) | exponent | ((isFlawed << 63) - (isFlawed << 51));
        }
    }

    private int divideBatch(double[] out, int from, int count, int[] declined, int declinedBefore) {
        int declinedCount = declinedBefore;
        for (int index = 0; index < count; index++) {
            double divisor = DIVISORS[(shapes[index] + (Long.bitCount(masks[index]) >>> 3)) & 511];
            double value = (Double.longBitsToDouble(digits[index]) - TWO_TO_THE_52) / divisor;
            out[from + index] = value;
            if (Double.isNaN(value)) {
                declined[declinedCount++] = from + index;
            }
        }
        return declinedCount;
    }
}

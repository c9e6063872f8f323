package io.dstream.sources.csv.internal.split;

import io.dstream.StringColumnBuffer;
import io.dstream.internal.Scratch;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.PlainTimes;
import io.dstream.internal.text.ShortFloats;
import io.dstream.internal.text.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Converts the plain values of one field in all rows, and lists the rows that it declines for slower code.
 *
 * <p>Keeping that code out of these loops keeps them small, and they must be compiled before a short run is over.
 */
public final class PlainFields {
    /** So many first rows choose the loops for all. Rows that are not like them only take longer. */
    private static final int TELLING_ROWS = 4;

    /** For each first byte, a bit for each length, modulo 32, at which text may be empty, padded or a word for null. */
    private static final int[] ODD_LENGTHS = new int[1 << Byte.SIZE];

    private static final long LOWER_CASE = Words.repeat(0x20);

    /** The bits of a double's fraction that a float lacks. */
    private static final int BITS_BEYOND_SINGLE = 29;

    static {
        Arrays.fill(ODD_LENGTHS, 0, ' ' + 1, -1);
        for (char first : "nN#\\".toCharArray()) {
            ODD_LENGTHS[first] = 0b11100;
        }
    }

    private int[] declined = {};
    private int declinedCount;

    // The values of the field at hand.
    private byte[] bytes = {};
    private int[] starts = {};
    private int[] ends = {};
    private int rows;

    private @Nullable ShortFloats shortFloats;
    private double[] floats = {};

    // The same without padding or quotes.
    private int[] innerStarts = {};
    private int[] innerEnds = {};

    public int declinedCount() {
        return declinedCount;
    }

    public int declinedRow(int index) {
        return declined[index];
    }

    /** Makes a field the one at hand, and leaves all its rows to slower code. */
    public void declineAll(FieldTable table, int field) {
        take(table, field);
        declineAll();
    }

    private void declineAll() {
        for (int row = 0; row < rows; row++) {
            declined[row] = row;
        }
        declinedCount = rows;
    }

    /**
     * Declines too the rows of the field just read that may be one of some words.
     *
     * @param lengths for each first byte of a word, a bit for each length, modulo 32
     */
    public void declineWords(int[] lengths) {
        if (declinedCount == rows) {
            return;
        }
        // The list moves to the end of its array, where the longer one cannot overtake it.
        int next = rows - declinedCount;
        System.arraycopy(declined, 0, declined, next, declinedCount);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            boolean wasDeclined = next < rows && declined[next] == row;
            if (wasDeclined || (lengths[bytes[starts[row]] & 0xFF] >>> (ends[row] - starts[row]) & 1) != 0) {
                next += wasDeclined ? 1 : 0;
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    private void take(FieldTable table, int field) {
        table.select(field);
        bytes = table.bytes;
        starts = table.starts;
        ends = table.ends;
        rows = table.rows;
        declined = Scratch.atLeast(declined, rows);
    }

    /** Makes a field the one that the methods for numbers and times work on. */
    public PlainFields of(FieldTable table, int field) {
        take(table, field);
        if (table.trimsSpaces && someStartWith(' ')) {
            listInsideSpaces();
        }
        stripQuotes(table.quote);
        return this;
    }

    private boolean someStartWith(int first) {
        boolean someDo = false;
        for (int row = 0; row < Math.min(rows, TELLING_ROWS); row++) {
            someDo |= bytes[starts[row]] == first;
        }
        return someDo;
    }

    private void stripQuotes(int quote) {
        if (someStartWith(quote)) {
            listInsideQuotes(quote);
        }
    }

    private void listInsideSpaces() {
        reserveInner();
        for (int row = 0; row < rows; row++) {
            int start = starts[row];
            int end = ends[row];
            while (start < end && bytes[start] == ' ') {
                start++;
            }
            while (start < end && bytes[end - 1] == ' ') {
                end--;
            }
            innerStarts[row] = start;
            innerEnds[row] = end;
        }
        starts = innerStarts;
        ends = innerEnds;
    }

    /** Takes a byte off each end of a field that starts with a quote. What is left is its value, or still has a quote in it. */
    private void listInsideQuotes(int quote) {
        reserveInner();
        for (int row = 0; row < rows; row++) {
            int inset = bytes[starts[row]] == quote ? 1 : 0;
            innerStarts[row] = starts[row] + inset;
            innerEnds[row] = ends[row] - inset;
        }
        starts = innerStarts;
        ends = innerEnds;
    }

    private void reserveInner() {
        if (innerStarts.length < rows) {
            innerStarts = new int[declined.length];
            innerEnds = new int[declined.length];
        }
    }

    /** Reads integers, declining those outside a range that has zero. */
    public void readIntegers(long lowest, long highest, long[] out) {
        if (areLongerThan(Long.BYTES) || someStartWith('-')) {
            declineAll();
        } else {
            declinedCount = readShortNaturals(bytes, starts, ends, rows, highest, out, declined);
        }
        readDeclinedIntegers(lowest, highest, out);
    }

    private boolean areLongerThan(int length) {
        boolean areLonger = true;
        for (int row = 0; row < Math.min(rows, TELLING_ROWS); row++) {
            areLonger &= ends[row] - starts[row] > length;
        }
        return areLonger;
    }

    private static int readShortNaturals(
            byte[] text, int[] starts, int[] ends, int rows, long highest, long[] out, int[] declined) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long value = PlainNumbers.parseShortNatural(text, starts[row], ends[row]);
            out[row] = value;
            if (value < 0 || value > highest) {
                declined[count++] = row;
            }
        }
        return count;
    }

    private void readDeclinedIntegers(long lowest, long highest, long[] out) {
        int count = 0;
        for (int index = 0; index < declinedCount; index++) {
            int row = declined[index];
            long value = starts[row] >= ends[row]
                    ? PlainNumbers.DECLINED
                    : PlainNumbers.parseLong(bytes, starts[row], ends[row]);
            out[row] = value;
            if (value < lowest || value > highest) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Leaves NaN in the rows that it declines, so that any test of their values declines them again. */
    public void readFloats(byte point, double[] out) {
        if (areLongerThan(ShortFloats.LONGEST)) {
            declineAll();
        } else {
            shortFloats = shortFloats == null ? new ShortFloats() : shortFloats;
            declinedCount = shortFloats.read(bytes, starts, ends, rows, point, out, declined);
        }
        readDeclinedFloats(point, out);
    }

    private void readDeclinedFloats(byte point, double[] out) {
        int count = 0;
        for (int index = 0; index < declinedCount; index++) {
            int row = declined[index];
            double value = starts[row] >= ends[row]
                    ? Double.NaN
                    : PlainNumbers.parseScientific(bytes, starts[row], ends[row], point);
            out[row] = value;
            if (Double.isNaN(value)) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Reads floats of single precision. Rounding twice is wrong only where the first lands midway between two of them. */
    public void readSingleFloats(byte point, double[] out) {
        readFloats(point, out);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            double value = out[row];
            double magnitude = Math.abs(value);
            boolean isNormal = magnitude <= Float.MAX_VALUE && (magnitude >= Float.MIN_NORMAL || magnitude == 0);
            boolean isMidway = Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value)) == BITS_BEYOND_SINGLE - 1;
            out[row] = (float) value;
            if (!isNormal || isMidway) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Reads decimals as counts of their last place, by way of floats, which keep apart all numbers of so few digits. */
    public void readDecimals(byte point, int scale, long highest, long[] out) {
        floats = floats.length < rows ? new double[declined.length] : floats;
        readFloats(point, floats);
        double unit = Math.pow(10, scale);
        double limit = Math.min((double) highest, Math.pow(10, Doubles.KEPT_DIGITS) - 1);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            double units = Math.rint(floats[row] * unit);
            out[row] = (long) units;
            if (units / unit != floats[row]
                    || Math.abs(units) > limit
                    || ends[row] - starts[row] > Doubles.KEPT_DIGITS) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    public void readBools(long[] out) {
        byte[] text = bytes;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            // The first letter of "true" is the one with this bit.
            int value = text[starts[row]] >>> 4 & 1;
            int length = "false".length() - value;
            long flaws = ((Words.read(text, starts[row]) | LOWER_CASE) ^ Words.ofBool(value)) << (-length * Byte.SIZE);
            out[row] = value;
            if (flaws != 0 || ends[row] - starts[row] != length) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    public void readDates(long[] out) {
        byte[] text = bytes;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long value = PlainTimes.parseDate(text, starts[row], ends[row]);
            out[row] = value;
            if (value == PlainNumbers.DECLINED) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    public void readDatesWithYearLast(boolean monthFirst, long[] out) {
        byte[] text = bytes;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long value = PlainTimes.parseDateWithYearLast(text, starts[row], ends[row], monthFirst);
            out[row] = value;
            if (value == PlainNumbers.DECLINED) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Reads such dates with a time of day as microseconds. */
    public void readTimestampsWithYearLast(boolean monthFirst, long[] out) {
        byte[] text = bytes;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long value = PlainTimes.parseMicrosWithYearLast(text, starts[row], ends[row], monthFirst);
            out[row] = value;
            if (value == PlainNumbers.DECLINED) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Reads timestamps or instants as microseconds. */
    public void readTimestamps(boolean areInstants, long[] out) {
        byte[] text = bytes;
        PlainTimes times = new PlainTimes();
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long value = areInstants
                    ? times.parseInstant(text, starts[row], ends[row])
                    : times.parseMicros(text, starts[row], ends[row]);
            out[row] = value;
            if (value == PlainNumbers.DECLINED) {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Gives a buffer that has borrowed the text the ranges of a field, declining those that may not be the value as they stand. */
    public void takeTexts(FieldTable table, int field, StringColumnBuffer out) {
        take(table, field);
        if (table.hasSimpleQuotes()) {
            stripQuotes(table.quote);
        }
        readBareTexts(table.quote, out);
    }

    private void readBareTexts(int quote, StringColumnBuffer out) {
        byte[] text = bytes;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int start = starts[row];
            int end = ends[row];
            out.set(row, start, end);
            int first = text[start];
            if (start >= end
                    || first == quote
                    || (ODD_LENGTHS[first & 0xFF] >>> (end - start) & 1) != 0
                    || (text[end - 1] & 0xFF) <= ' ') {
                declined[count++] = row;
            }
        }
        declinedCount = count;
    }
}

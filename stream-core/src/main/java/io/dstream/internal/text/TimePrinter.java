package io.dstream.internal.text;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

/**
 * Prints dates, times and durations in ISO 8601, on the terms of {@link NumberPrinter}. Not for use by two threads.
 */
public final class TimePrinter {
    private static final int DATE_LENGTH = 10;
    private static final int YEARS_OF_FOUR_DIGITS = 10_000;

    private final CalendarDay calendar = new CalendarDay();

    /** Prints a day counted from 1970-01-01. */
    public int printDate(long day, byte[] out, int position) {
        long year = calendar.moveTo(day).year();
        int start = year < 0 || year >= YEARS_OF_FOUR_DIGITS ? printStartOfOddYear(year, out, position) : position;
        int lastOfYear = (int) Math.abs(year % YEARS_OF_FOUR_DIGITS);
        long digits = NumberPrinter.spread(lastOfYear * 10_000 + calendar.month() * 100 + calendar.dayOfMonth());
        Words.write(out, start, (digits & 0xFFFF_FFFFL) | (digits & 0xFFFF_0000_0000L) << 8 | PlainTimes.YEAR_ZERO);
        Words.write(out, start + Long.BYTES, (digits | Words.ZERO_DIGITS) >>> 48);
        return start + DATE_LENGTH;
    }

    /** Prints the sign of a year, and the digits before its last four. */
    private static int printStartOfOddYear(long year, byte[] out, int position) {
        out[position] = (byte) (year < 0 ? '-' : '+');
        long first = Math.abs(year / YEARS_OF_FOUR_DIGITS);
        return first == 0 ? position + 1 : NumberPrinter.printUnsigned(first, out, position + 1);
    }

    /** Prints a clock reading, with a fraction only if it has one. */
    public int printTimestamp(long epochSecond, int nanos, byte[] out, int position) {
        long day = Math.floorDiv(epochSecond, SECONDS_PER_DAY);
        int end = printDate(day, out, position);
        out[end] = 'T';
        return printTime((int) (epochSecond - day * SECONDS_PER_DAY), nanos, out, end + 1);
    }

    /** Prints a time of day, given by its second, with a fraction only if it has one. */
    public static int printTime(int second, int nanos, byte[] out, int position) {
        int minute = second / 60;
        int hour = minute / 60;
        long pairs = hour | ((long) (minute - hour * 60) << 24) | ((long) (second - minute * 60) << 48);
        long tens = ((pairs * 103) >>> 10) & 0x000F00000F00000FL;
        Words.write(out, position, tens | ((pairs - tens * 10) << 8) | TimeParser.MIDNIGHT);
        return printFraction(nanos, out, position + Long.BYTES);
    }

    /** Prints a length of time, such as {@code PT26H3M1.5S}, given by its sign and its magnitude. */
    public static int printDuration(boolean negative, long seconds, int nanos, byte[] out, int position) {
        int end = NumberPrinter.printAscii(negative ? "-PT" : "PT", out, position);
        if (seconds >= 3600) {
            end = NumberPrinter.printUnsigned(seconds / 3600, out, end);
            out[end++] = 'H';
        }
        if (seconds % 3600 >= 60) {
            end = NumberPrinter.printUnsigned(seconds % 3600 / 60, out, end);
            out[end++] = 'M';
        }
        if (seconds % 60 != 0 || nanos != 0 || seconds == 0) {
            end = printFraction(nanos, out, NumberPrinter.printUnsigned(seconds % 60, out, end));
            out[end++] = 'S';
        }
        return end;
    }

    private static int printFraction(int nanos, byte[] out, int position) {
        if (nanos == 0) {
            return position;
        }
        long digits = NumberPrinter.spread(nanos / 10);
        out[position] = '.';
        Words.write(out, position + 1, digits | Words.ZERO_DIGITS);
        out[position + 9] = (byte) ('0' + nanos % 10);
        return position + (nanos % 10 != 0 ? 10 : 9 - (Long.numberOfLeadingZeros(digits) >>> 3));
    }
}

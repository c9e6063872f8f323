package io.dstream.internal.text;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

/**
 * Prints dates, times and durations in ISO 8601, on the terms of {@link NumberPrinter}. Not for use by two threads.
 */
public final class TimePrinter {
    /** The latest date, kept because neighbouring rows tend to share it. */
    private final byte[] dateText = new byte[NumberPrinter.ROOM];

    private final CalendarDay calendar = new CalendarDay();
    private int dateLength;
    private long dateDay;

    /** Prints a day counted from 1970-01-01. */
    public int printDate(long day, byte[] out, int position) {
        if (day != dateDay || dateLength == 0) {
            spellDate(day);
        }
        Words.write(out, position, Words.read(dateText, 0));
        Words.write(out, position + Long.BYTES, Words.read(dateText, Long.BYTES));
        return position + dateLength;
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
        out[position] = '.';
        Words.write(out, position + 1, NumberPrinter.spread(nanos / 10) | Words.ZERO_DIGITS);
        out[position + 9] = (byte) ('0' + nanos % 10);
        int end = position + 10;
        while (out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    private void spellDate(long day) {
        long year = calendar.moveTo(day).year();
        int end = NumberPrinter.printAscii(year < 0 ? "-" : year > 9999 ? "+" : "", dateText, 0);
        for (int limit = 1000; limit > 1 && Math.abs(year) < limit; limit /= 10) {
            dateText[end++] = '0';
        }
        end = NumberPrinter.printUnsigned(Math.abs(year), dateText, end);
        dateLength = spellPart(calendar.dayOfMonth(), spellPart(calendar.month(), end));
        dateDay = day;
    }

    private int spellPart(int value, int position) {
        dateText[position] = '-';
        dateText[position + 1] = (byte) ('0' + value / 10);
        dateText[position + 2] = (byte) ('0' + value % 10);
        return position + 3;
    }
}

package io.dstream.internal.text;

/**
 * The year, month and day of one date after another, where {@code LocalDate} would allocate for each. It counts years
 * from March, which puts the leap day last. Not for use by two threads.
 */
public final class CalendarDay {
    /** The seconds in a day. There are no leap seconds. */
    public static final int SECONDS_PER_DAY = 86_400;

    /** The milliseconds in a day. */
    public static final long MILLIS_PER_DAY = 1000L * SECONDS_PER_DAY;

    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 = 719_468;

    private long epochDay;
    private long year = 1970;
    private int month = 1;
    private int dayOfMonth = 1;

    /** Returns a date as a count of days from 1970-01-01. */
    public static long epochDay(long year, int month, int dayOfMonth) {
        long years = month <= 2 ? year - 1 : year;
        long leapDays = Math.floorDiv(years, 4) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
        int inYear = (153 * ((month + 9) % 12) + 2) / 5 + dayOfMonth - 1;
        return years * 365 + leapDays + inYear - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
    }

    /** Moves to a day counted from 1970-01-01, which is free if it is already there, and returns itself. */
    public CalendarDay moveTo(long day) {
        if (day != epochDay) {
            long sinceYearZero = day + DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
            int inCycle = Math.floorMod(sinceYearZero, DAYS_PER_400_YEARS);
            int century = Math.min(inCycle / 36_524, 3);
            int inCentury = inCycle - century * 36_524;
            int yearInCentury = (4 * inCentury + 3) / 1461;
            int inYear = inCentury - yearInCentury * 1461 / 4;
            int sinceMarch = (5 * inYear + 2) / 153;
            year = Math.floorDiv(sinceYearZero, DAYS_PER_400_YEARS) * 400
                    + (century * 100 + yearInCentury + sinceMarch / 10);
            month = (sinceMarch + 2) % 12 + 1;
            dayOfMonth = inYear - (153 * sinceMarch + 2) / 5 + 1;
            epochDay = day;
        }
        return this;
    }

    /** Returns the year, of which there is a year 0. */
    public long year() {
        return year;
    }

    /** Returns the month, from 1. */
    public int month() {
        return month;
    }

    /** Returns the day of the month, from 1. */
    public int dayOfMonth() {
        return dayOfMonth;
    }
}

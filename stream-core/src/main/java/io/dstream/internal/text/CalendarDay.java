package io.dstream.internal.text;

import java.time.Year;

/**
 * The year, month and day of one date after another, where {@code LocalDate} would allocate for each. It counts years
 * from March, which puts the leap day last. Not for use by two threads.
 */
public final class CalendarDay {
    /** The seconds in a day. There are no leap seconds. */
    public static final int SECONDS_PER_DAY = 86_400;

    /** The milliseconds in a day. */
    public static final long MILLIS_PER_DAY = 1000L * SECONDS_PER_DAY;

    /** 1970 began on a Thursday. */
    public static final int DAYS_FROM_MONDAY_TO_EPOCH = 3;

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

    /** Returns the days in a month, which counts from 1. */
    public static int lengthOfMonth(long year, int month) {
        return month == 2 ? (Year.isLeap(year) ? 29 : 28) : 30 + ((month + (month >> 3)) & 1);
    }

    /** Returns the weekday of a day counted from 1970-01-01, from 1 for Monday to 7 for Sunday. */
    public static int weekday(long epochDay) {
        return Math.floorMod(epochDay + DAYS_FROM_MONDAY_TO_EPOCH, 7) + 1;
    }

    /** Returns the months from the start of year 0 to this day's month. */
    public long monthNumber() {
        return year * 12 + month - 1;
    }

    /** Returns the count of days from 1970-01-01 to the same day of another month, or to its last if it is too short. */
    public long sameDayIn(long monthNumber) {
        long otherYear = Math.floorDiv(monthNumber, 12);
        int otherMonth = Math.floorMod(monthNumber, 12) + 1;
        return epochDay(otherYear, otherMonth, Math.min(dayOfMonth, lengthOfMonth(otherYear, otherMonth)));
    }

    /** Moves to a day counted from 1970-01-01, which is free if it is already there, and returns itself. */
    public CalendarDay moveTo(long day) {
        if (day != epochDay) {
            // Neri and Schneider's way: counting quarters of days makes centuries and years divide evenly.
            long quarters = 4 * (day + DAYS_FROM_MARCH_OF_YEAR_0_TO_1970) + 3;
            long century = Math.floorDiv(quarters, DAYS_PER_400_YEARS);
            long inCentury = (quarters - century * DAYS_PER_400_YEARS) | 3;
            long yearInCentury = (inCentury * 2_939_745) >>> 32;
            int inYear = (int) (inCentury - yearInCentury * 1461) >> 2;
            int sinceMarch = (2141 * inYear + 1305) >> 16;
            int isNextYear = (9 - sinceMarch) >>> 31;
            year = century * 100 + yearInCentury + isNextYear;
            month = sinceMarch + 3 - 12 * isNextYear;
            dayOfMonth = inYear - ((979 * sinceMarch + 18) >> 5) + 1;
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

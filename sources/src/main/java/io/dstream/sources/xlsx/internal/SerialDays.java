package io.dstream.sources.xlsx.internal;

/** How a sheet counts time: in days from the end of 1899, to the millisecond. */
public final class SerialDays {
    public static final long MILLIS_PER_DAY = 86_400_000;
    public static final long MICROS_PER_DAY = 1000 * MILLIS_PER_DAY;

    /** The number of 1970-01-01. */
    public static final int EPOCH = 25_569;

    /** The number of 1900-03-01. Those before it are off by one, since Excel takes 1900 for a leap year. */
    public static final int FIRST_TRUE_DAY = 61;

    /** The number of the day after 9999-12-31. */
    public static final int END = 2_958_466;

    /** What a workbook that counts from 1904 lacks. */
    static final int DAYS_TO_1904 = 1462;

    private SerialDays() {}
}

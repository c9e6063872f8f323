package io.dstream.internal.text;

import static io.dstream.internal.text.PlainNumbers.DECLINED;

import java.time.Month;

/**
 * The hot path for dates and timestamps as programs print them, with no branch that depends on a valid value. It declines all else,
 * and leap days, which {@link TimeParser} then judges. {@link PlainNumbers#SLACK} must follow the text. Not for use by two threads.
 */
public final class PlainTimes {
    private static final int YEAR_LENGTH = 4;
    private static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;
    private static final int MOST_PLACES = 6;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int SECONDS_PER_HOUR = 3600;
    private static final int HALF_DAY = 12 * SECONDS_PER_HOUR;

    /** The text {@code 0000-00-} as a word. */
    static final long YEAR_ZERO = 0x2D30302D30303030L;

    private static final long SPACE_AND_UTC = 0x43545520;
    private static final int SPACE_AND_AM = 0x4D4120;
    private static final long BEFORE_SECONDS = 0xFF_FFFF_FFFFL;
    private static final long DASH_BYTES = 0xFF0000FF00000000L;

    /** Added to {@link #YEAR_ZERO}, it sets the top bit of a digit above 9, of a month from 20 on, and of any other byte than a dash. */
    private static final long DATE_LIMITS = 0x7F767E7F76767676L;

    /** Likewise for {@link TimeParser#MIDNIGHT}, in which minutes and seconds start with at most 5. */
    private static final long CLOCK_LIMITS = 0x767A7F767A7F7676L;

    /** By month, its length, then a bit if it counts in the year before, then its first day in a year that starts in March. */
    private static final int[] MONTHS = new int[32];

    static {
        for (int month = 1; month <= 12; month++) {
            int isEarly = month <= 2 ? 1 : 0;
            int firstDay = (int) CalendarDay.epochDay(isEarly, month, 1);
            MONTHS[month] = firstDay << 9 | isEarly << 8 | Month.of(month).minLength();
        }
    }

    // The latest date as two overlapping words, kept because neighbouring timestamps tend to share it.
    private long knownHead;
    private long knownTail;
    private long knownDay = DECLINED;

    /** Returns the day that a range such as {@code 2026-01-31} spells, counted from 1970, or {@link PlainNumbers#DECLINED}. */
    public static long parseDate(byte[] bytes, int start, int end) {
        return end - start == DATE_LENGTH ? day(Words.read(bytes, start), Words.read(bytes, start + 2)) : DECLINED;
    }

    /** Does the same for a date such as {@code 31/01/2026}, {@code 1/31/2026} or {@code 31.1.2026}. */
    public static long parseDateWithYearLast(byte[] bytes, int start, int end, boolean monthFirst) {
        // A part of one digit gets a zero, so that the word starts as "31/01/". Marks lack a bit that digits have.
        long word = Words.read(bytes, start);
        int firstGap = (int) ~word >>> 9 & Byte.SIZE;
        word = afterZeros(word, firstGap);
        long rest = word >>> 24;
        int secondGap = (int) ~rest >>> 9 & Byte.SIZE;
        rest = afterZeros(rest, secondGap);
        int mark = (int) word >>> 16 & 0xFF;
        if (end - start + (firstGap + secondGap) / Byte.SIZE != DATE_LENGTH
                || mark != ((int) rest >>> 16 & 0xFF)
                || mark < '-'
                || mark > '/') {
            return DECLINED;
        }
        long year = Words.read(bytes, end - YEAR_LENGTH) & 0xFFFF_FFFFL;
        long month = (monthFirst ? word : rest) & 0xFFFF;
        return day(year | month << 40 | (YEAR_ZERO & DASH_BYTES), (monthFirst ? rest : word) << 48);
    }

    private static long afterZeros(long word, int bits) {
        return word << bits | (Words.ZERO_DIGITS & ~(-1L << bits));
    }

    private static long day(long head, long tail) {
        long digits = head ^ YEAR_ZERO;
        long pairs = digits * 10 + (digits >>> 8);
        int dayDigits = (int) (tail >>> 48) ^ 0x3030;
        int dayIndex = (dayDigits & 0xFF) * 10 + (dayDigits >>> 8) - 1;
        int month = MONTHS[(int) (pairs >>> 40) & 31];
        int years = ((int) pairs & 0xFF) * 100 + ((int) pairs >>> 16 & 0xFF) - (month >>> 8 & 1);
        // Tens above 9 make the day too large anyway.
        int outOfRange = dayIndex | ((month & 0xFF) - 1 - dayIndex) | (9 - (dayDigits >>> 8)) | years;
        if ((exceeding(digits, DATE_LIMITS) | (outOfRange >> 31)) != 0) {
            return DECLINED;
        }
        int centuries = (years * 5243) >>> 19;
        int day = ((years * 1461) >>> 2) - centuries + (centuries >>> 2) + (month >> 9) + dayIndex;
        return day;
    }

    private static long exceeding(long digits, long limits) {
        return ((digits + limits) | digits) & Words.HIGH_BITS;
    }

    /** Does the same for a timestamp with minutes, or with seconds and up to six places of them, as microseconds. */
    public long parseMicros(byte[] bytes, int start, int end) {
        int places = end - start - TIMESTAMP_LENGTH - 1;
        boolean lacksSeconds = end - start == TIMESTAMP_LENGTH - ":00".length();
        if ((places < -1 && !lacksSeconds) || places > MOST_PLACES) {
            return DECLINED;
        }
        long head = Words.read(bytes, start);
        long tail = Words.read(bytes, start + 3);
        if (((head ^ knownHead) | (tail ^ knownTail)) != 0) {
            knownHead = head;
            knownTail = tail;
            knownDay = tail >>> 56 == 'T' || tail >>> 56 == ' ' ? day(head, tail << 8) : DECLINED;
        }
        int second = secondOfDay(Words.read(bytes, start + DATE_LENGTH + 1), lacksSeconds);
        long micros = places < 0 ? 0 : fraction(Words.read(bytes, start + TIMESTAMP_LENGTH), places);
        if (knownDay == DECLINED || (second | micros) < 0) {
            return DECLINED;
        }
        return (knownDay * CalendarDay.SECONDS_PER_DAY + second) * MICROS_PER_SECOND + micros;
    }

    /** Returns the second of the day that a word such as {@code 13:05:59} spells, or a negative number. */
    private static int secondOfDay(long word, boolean lacksSeconds) {
        long digits = (word ^ TimeParser.MIDNIGHT) & (lacksSeconds ? BEFORE_SECONDS : -1);
        long pairs = digits * 10 + (digits >>> 8);
        int hour = (int) pairs & 0xFF;
        int second = hour * SECONDS_PER_HOUR + ((int) pairs >>> 24) * 60 + ((int) (pairs >>> 48) & 0xFF);
        return exceeding(digits, CLOCK_LIMITS) == 0 ? second | ((23 - hour) >> 31) : -1;
    }

    /** Returns the microseconds of a timestamp such as {@code 31/01/2026 13:05} or {@code 1/31/2026 1:05:59 PM}, or declines it. */
    public static long parseMicrosWithYearLast(byte[] bytes, int start, int end, boolean monthFirst) {
        if (end - start < "1/1/2026 1:05".length()) {
            return DECLINED;
        }
        long spaces = Words.firstMatch(Words.read(bytes, start + Long.BYTES), Words.repeat(' '));
        int dateEnd = start + Long.BYTES + (Long.numberOfTrailingZeros(spaces) >>> 3);
        long day = parseDateWithYearLast(bytes, start, dateEnd, monthFirst);
        int ending = (int) (Words.read(bytes, end - Long.BYTES) >>> 40);
        // Of the two letters, only the P has this bit.
        int isAfternoon = ending >>> 12 & 1;
        boolean hasHalf = ending == SPACE_AND_AM + ((isAfternoon * ('P' - 'A')) << Byte.SIZE);
        long clock = Words.read(bytes, dateEnd + 1);
        // A colon is the first byte to reach 0x40 when six is added.
        int gap = (((int) clock >>> 8 & 0xFF) + 6) >>> 3 & Byte.SIZE;
        int length = end - (hasHalf ? " AM".length() : 0) - dateEnd - 1 + gap / Byte.SIZE;
        int second = secondOfDay(afterZeros(clock, gap), length != Long.BYTES);
        if (hasHalf) {
            int isOutside = ((second - SECONDS_PER_HOUR) | (13 * SECONDS_PER_HOUR - 1 - second)) >> 31;
            second = (second % HALF_DAY + isAfternoon * HALF_DAY) | isOutside;
        }
        if (day == DECLINED || second < 0 || (length != Long.BYTES && length != "13:05".length())) {
            return DECLINED;
        }
        return (day * CalendarDay.SECONDS_PER_DAY + second) * MICROS_PER_SECOND;
    }

    /** Does the same as {@link #parseMicros} for an instant that ends in {@code Z}, {@code UTC} or an offset such as {@code +02} or {@code -03:30}. */
    public long parseInstant(byte[] bytes, int start, int end) {
        if (end - start <= TIMESTAMP_LENGTH) {
            return DECLINED;
        }
        if (bytes[end - 1] == 'Z') {
            return parseMicros(bytes, start, end - 1);
        }
        if (Words.read(bytes, end - Long.BYTES) >>> 32 == SPACE_AND_UTC) {
            return parseMicros(bytes, start, end - " UTC".length());
        }
        int length = bytes[end - 3] == ':' ? "+02:00".length() : "+02".length();
        long digits =
                (Words.read(bytes, end - length + 1) ^ TimeParser.MIDNIGHT) & ~(-1L << ((length - 1) * Byte.SIZE));
        long pairs = digits * 10 + (digits >>> 8);
        int hours = (int) pairs & 0xFF;
        long offset = (hours * SECONDS_PER_HOUR + ((int) pairs >>> 24) * 60) * MICROS_PER_SECOND;
        byte sign = bytes[end - length];
        long local = parseMicros(bytes, start, end - length);
        if (local == DECLINED
                || exceeding(digits, CLOCK_LIMITS) != 0
                || hours > TimeParser.MOST_HOURS_FROM_UTC
                || (sign != '+' && sign != '-')) {
            return DECLINED;
        }
        return sign == '+' ? local - offset : local + offset;
    }

    /** Returns the microseconds of a word that starts with a point and some digits, or -1. */
    private static long fraction(long word, int places) {
        long digits = ((word ^ Words.ZERO_DIGITS) >>> 8 & ~(-1L << (places * Byte.SIZE))) << 16;
        return (byte) word != '.' || places == 0 || PlainNumbers.nonDigits(digits) != 0
                ? -1
                : PlainNumbers.value(digits);
    }
}

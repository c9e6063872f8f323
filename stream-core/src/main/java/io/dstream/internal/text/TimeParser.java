package io.dstream.internal.text;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import java.time.Month;
import java.time.chrono.IsoChronology;

/**
 * Reads a date, with perhaps a clock reading and an offset. The reading {@code 24:00} is the next midnight.
 * After a parse succeeds, the other methods describe what was read. Not for use by two threads.
 */
public final class TimeParser {
    /** The text {@code 00:00:00} as a word. */
    static final long MIDNIGHT = 0x30303A30303A3030L;

    static final int MOST_HOURS_FROM_UTC = 18;

    private static final long COLON_BYTES = 0x0000FF0000FF0000L;

    private static final int DAYS_IN_EVERY_MONTH = 28;
    private static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;
    private static final int MAX_YEAR_DIGITS = 9;
    private static final long LAST_DAY = CalendarDay.epochDay(9999, 12, 31);
    private static final int LAST_MICROSECOND = 999_999_000;

    private long day;
    private int second;
    private int nanos;
    private boolean hasClock;
    private boolean hasOffset;
    private boolean isSurelyClock;

    // The latest ISO date as two overlapping words, kept because neighbouring rows tend to share it.
    private long knownHead = -1;
    private long knownTail;
    private long knownDay;

    private int position;

    /** Tells whether a range is an ISO 8601 date, timestamp or instant. A space may stand for the {@code T}. */
    public boolean parseIso(byte[] bytes, int start, int end) {
        if (end - start < DATE_LENGTH) {
            return false;
        }
        int dateEnd = start + DATE_LENGTH;
        if (Words.read(bytes, start) == knownHead && Words.read(bytes, start + 2) == knownTail) {
            day = knownDay;
        } else if (parsePlainDate(bytes, start)) {
            knownHead = Words.read(bytes, start);
            knownTail = Words.read(bytes, start + 2);
            knownDay = day;
        } else if (parseAnyDate(bytes, start, end)) {
            dateEnd = position;
        } else {
            return false;
        }
        if (end - start == TIMESTAMP_LENGTH
                && dateEnd == start + DATE_LENGTH
                && (bytes[dateEnd] == 'T' || bytes[dateEnd] == ' ')
                && parseWholeSeconds(Words.read(bytes, dateEnd + 1))) {
            return true;
        }
        return parseClock(bytes, dateEnd, end);
    }

    private boolean parsePlainDate(byte[] bytes, int start) {
        day = PlainTimes.parseDate(bytes, start, start + DATE_LENGTH);
        return day != PlainNumbers.DECLINED;
    }

    /** A year of more than four digits needs a sign. */
    private boolean parseAnyDate(byte[] bytes, int start, int end) {
        position = start;
        boolean isSigned = skip(bytes, end, '-') || skip(bytes, end, '+');
        int year = number(bytes, end, 4, isSigned ? MAX_YEAR_DIGITS : 4);
        int month = skip(bytes, end, '-') ? number(bytes, end, 2, 2) : -1;
        int dayOfMonth = skip(bytes, end, '-') ? number(bytes, end, 2, 2) : -1;
        return year >= 0 && setDate(bytes[start] == '-' ? -year : year, month, dayOfMonth);
    }

    /** Takes a date that the caller has read in some other spelling, and tells whether there is such a day. */
    public boolean setDate(int year, int month, int dayOfMonth) {
        if (month < 1
                || month > 12
                || dayOfMonth < 1
                || (dayOfMonth > DAYS_IN_EVERY_MONTH
                        && dayOfMonth > Month.of(month).length(IsoChronology.INSTANCE.isLeapYear(year)))) {
            return false;
        }
        day = CalendarDay.epochDay(year, month, dayOfMonth);
        return true;
    }

    /** Takes a clock reading that the caller has read, in seconds from the date's midnight, in UTC if it had an offset. */
    public void setClock(int secondOfDay, int nanoOfSecond, boolean withOffset) {
        second = secondOfDay;
        nanos = nanoOfSecond;
        hasClock = true;
        hasOffset = withOffset;
    }

    private boolean parseWholeSeconds(long word) {
        long digits = word ^ MIDNIGHT;
        long pairs = digits * 10 + (digits >>> 8);
        int hour = (int) pairs & 0xFF;
        int minute = (int) (pairs >>> 24) & 0xFF;
        int seconds = (int) (pairs >>> 48) & 0xFF;
        second = hour * 3600 + minute * 60 + seconds;
        nanos = 0;
        hasClock = true;
        hasOffset = false;
        return (PlainNumbers.nonDigits(digits) | (digits & COLON_BYTES)) == 0
                && hour < 24
                && minute < 60
                && seconds < 60;
    }

    /** Reads what follows a date: nothing, or a clock reading with perhaps AM or PM and an offset. */
    public boolean parseClock(byte[] bytes, int start, int end) {
        second = 0;
        nanos = 0;
        hasOffset = false;
        hasClock = start < end;
        if (!hasClock) {
            return true;
        }
        position = start;
        if (!skip(bytes, end, 'T')) {
            skip(bytes, end, ',');
            if (!skipSpaces(bytes, end)) {
                return false;
            }
        }
        return parseFromHour(bytes, end);
    }

    /** Tells whether a range is a clock reading with no date, and takes it as one on 1970-01-01. */
    public boolean parseTimeOfDay(byte[] bytes, int start, int end) {
        day = 0;
        setClock(0, 0, false);
        position = start;
        isSurelyClock = true;
        return (end - start == Long.BYTES && parseWholeSeconds(Words.read(bytes, start))) || parseFromHour(bytes, end);
    }

    private boolean parseFromHour(byte[] bytes, int end) {
        int hour = number(bytes, end, 1, 2);
        int minute = skip(bytes, end, ':') ? number(bytes, end, 2, 2) : -1;
        int seconds = 0;
        isSurelyClock = skip(bytes, end, ':');
        if (isSurelyClock) {
            seconds = number(bytes, end, 2, 2);
            if ((skip(bytes, end, '.') || skip(bytes, end, ',')) && !parseFraction(bytes, end)) {
                return false;
            }
        }
        hour = withHalfOfDay(hour, bytes, end);
        second = hour * 3600 + minute * 60 + seconds;
        boolean isInDay = hour < 24 || (second == SECONDS_PER_DAY && nanos == 0);
        boolean valid = hour >= 0 && isInDay && minute >= 0 && minute < 60 && seconds >= 0 && seconds < 60;
        return valid && (position == end || parseOffset(bytes, end));
    }

    private boolean parseFraction(byte[] bytes, int end) {
        int start = position;
        int digits = number(bytes, end, 1, 9);
        nanos = digits * (int) PowersOfTen.asLong(9 - (position - start));
        while (position < end && bytes[position] == '0') {
            position++;
        }
        return digits >= 0;
    }

    private int withHalfOfDay(int hour, byte[] bytes, int end) {
        int clockEnd = position;
        skipSpaces(bytes, end);
        int wordEnd = Math.min(position + 2, end);
        boolean afternoon = Words.spells(bytes, position, wordEnd, "pm");
        if (!afternoon && !Words.spells(bytes, position, wordEnd, "am")) {
            position = clockEnd;
            return hour;
        }
        position = wordEnd;
        isSurelyClock = true;
        return hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
    }

    private boolean parseOffset(byte[] bytes, int end) {
        hasOffset = true;
        skipSpaces(bytes, end);
        if (Words.spells(bytes, position, end, "z")
                || Words.spells(bytes, position, end, "utc")
                || Words.spells(bytes, position, end, "gmt")) {
            return true;
        }
        boolean west = skip(bytes, end, '-');
        int hours = west || skip(bytes, end, '+') ? number(bytes, end, 2, 2) : -1;
        int minutes = skip(bytes, end, ':') || position < end ? number(bytes, end, 2, 2) : 0;
        second += (west ? 1 : -1) * (hours * 3600 + minutes * 60);
        return hours >= 0 && hours <= MOST_HOURS_FROM_UTC && minutes >= 0 && minutes < 60 && position == end;
    }

    private int number(byte[] bytes, int end, int minDigits, int maxDigits) {
        int start = position;
        int value = 0;
        while (position < end && position - start < maxDigits && Words.isDigit(bytes[position])) {
            value = value * 10 + (bytes[position++] - '0');
        }
        return position - start < minDigits ? -1 : value;
    }

    private boolean skip(byte[] bytes, int end, char wanted) {
        boolean found = position < end && bytes[position] == wanted;
        position += found ? 1 : 0;
        return found;
    }

    /** Skips plain spaces and the narrow no-break space that newer locale data puts before AM and PM. */
    private boolean skipSpaces(byte[] bytes, int end) {
        int start = position;
        while (position < end && bytes[position] == ' ') {
            position++;
        }
        if (position + 3 <= end
                && bytes[position] == (byte) 0xE2
                && bytes[position + 1] == (byte) 0x80
                && bytes[position + 2] == (byte) 0xAF) {
            position += 3;
        }
        return position > start;
    }

    /** Drops the digits of the second after the sixth. */
    public void cutToMicroseconds() {
        nanos -= nanos % 1000;
    }

    /** Tells whether a clock reading followed the date. */
    public boolean hasClock() {
        return hasClock;
    }

    /** Tells whether a time of day had seconds, AM or PM. Without them, {@code 9:30} may be minutes and seconds. */
    public boolean isSurelyClock() {
        return isSurelyClock;
    }

    /** Tells whether the date is 9999-12-31, which databases write for a time that never comes. */
    public boolean isEndOfTime() {
        return day == LAST_DAY;
    }

    /** Tells whether there was an offset from UTC, which makes the value an instant. */
    public boolean hasOffset() {
        return hasOffset;
    }

    /** Returns the date as written, counted from 1970-01-01. */
    public long epochDay() {
        return day;
    }

    /** Returns the seconds since 1970 began, in UTC if there was an offset. */
    public long epochSecond() {
        return day * SECONDS_PER_DAY + second;
    }

    /** Returns the fraction of the second. At the end of time, which nanoseconds do not reach, nines stop at six places. */
    public int nanos() {
        return isEndOfTime() ? Math.min(nanos, LAST_MICROSECOND) : nanos;
    }
}

package io.dstream.sources.parquet.internal.metadata;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.TickUnit;
import io.dstream.internal.text.Messages;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * The calendar of {@code java.util}, in which old Spark and Hive count: Julian before October 1582, and with no local mean
 * time before 1900. A value is rebased so that it keeps the date and the clock reading that its writer showed.
 *
 * @param zone the name of the writer's time zone
 */
public record HybridCalendar(String zone) {
    /** From 1900 on, instants mean the same in both calendars. */
    public static final long FIRST_COMMON_SECOND =
            Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();

    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    public static long rebaseDay(long day) {
        return day >= FIRST_GREGORIAN_DAY
                ? day
                : date(calendarAt(day * SECONDS_PER_DAY, ZoneOffset.UTC)).toEpochDay();
    }

    public long rebaseTicks(long ticks, TickUnit unit) {
        long second = unit.seconds(ticks);
        return second >= FIRST_COMMON_SECOND ? ticks : ticks + (rebaseSecond(second) - second) * unit.perSecond();
    }

    public long rebaseSecond(long second) {
        if (second >= FIRST_COMMON_SECOND) {
            return second;
        }
        ZoneId zoneId = zoneId();
        Calendar shown = calendarAt(second, zoneId);
        LocalDateTime local = date(shown)
                .atTime(shown.get(Calendar.HOUR_OF_DAY), shown.get(Calendar.MINUTE), shown.get(Calendar.SECOND));
        return ZonedDateTime.of(local, zoneId).toEpochSecond();
    }

    private ZoneId zoneId() {
        try {
            return ZoneId.of(zone, ZoneId.SHORT_IDS);
        } catch (DateTimeException unknown) {
            throw ParquetDecodingException.unsupported(
                    "a time before 1900 in the unknown zone " + Messages.quote(zone));
        }
    }

    private static Calendar calendarAt(long second, ZoneId zone) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
        calendar.setTimeInMillis(second * 1000);
        return calendar;
    }

    /** A 29 February that only the Julian calendar has becomes 1 March, as in Spark. */
    private static LocalDate date(Calendar shown) {
        int year = shown.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - shown.get(Calendar.YEAR)
                : shown.get(Calendar.YEAR);
        return LocalDate.of(year, shown.get(Calendar.MONTH) + 1, 1).plusDays(shown.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}

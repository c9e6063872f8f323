package io.dstream.sources.parquet.internal.convert;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.sources.parquet.internal.metadata.HybridCalendar;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The timestamps of Impala, Hive and Spark: nanoseconds of the day, and a Julian day. No unit of ours holds them all. */
public final class Int96 {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = SECONDS_PER_DAY * TickUnit.MICROS.perSecond();
    private static final int LAST_NANO = 999_999_999;

    private Int96() {}

    static long ticks(byte[] bytes, int start, TickUnit unit, @Nullable HybridCalendar calendar) {
        long seconds = seconds(bytes, start, calendar);
        int nanos = TickUnit.NANOS.nanos(Words.read(bytes, start));
        if (unit.holds(seconds, nanos)) {
            return unit.ticks(seconds, nanos);
        }
        Instant time = instant(bytes, start, calendar);
        nanos = isEndOfTime(time) ? LAST_NANO / 1000 * 1000 : time.getNano();
        if (!unit.holds(time.getEpochSecond(), nanos)) {
            throw ParquetDecodingException.misfit("the INT96 timestamp " + text(time) + " does not fit "
                    + Type.TIMESTAMP.withUnit(unit).withArticle() + ", which the rows before it suggested");
        }
        return unit.ticks(time.getEpochSecond(), nanos);
    }

    public static Instant instant(byte[] bytes, int start, @Nullable HybridCalendar calendar) {
        long nanosOfDay = Words.read(bytes, start);
        long seconds = seconds(bytes, start, calendar);
        long day = julianDay(bytes, start);
        if (day >= Long.MIN_VALUE / MICROS_PER_DAY && seconds < Long.MIN_VALUE / TickUnit.MICROS.perSecond()) {
            // Spark's sum of microseconds wraps around for its last years, and wraps back when it reads them.
            long micros = (day - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanosOfDay / 1000;
            return Instant.ofEpochSecond(TickUnit.MICROS.seconds(micros), TickUnit.MICROS.nanos(micros));
        }
        return Instant.ofEpochSecond(seconds, TickUnit.NANOS.nanos(nanosOfDay));
    }

    /** Tells whether a time is the last nanosecond of a day too far for nanoseconds, by which warehouses mean "no end". */
    public static boolean isEndOfTime(Instant time) {
        return time.getNano() == LAST_NANO
                && time.getEpochSecond() % SECONDS_PER_DAY == SECONDS_PER_DAY - 1
                && !TickUnit.NANOS.holds(time.getEpochSecond(), LAST_NANO);
    }

    static String text(Instant time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
    }

    private static long seconds(byte[] bytes, int start, @Nullable HybridCalendar calendar) {
        long seconds = (julianDay(bytes, start) - JULIAN_DAY_OF_1970) * SECONDS_PER_DAY
                + TickUnit.NANOS.seconds(Words.read(bytes, start));
        boolean isWrapped = seconds < Long.MIN_VALUE / 1_000_000;
        return calendar == null || isWrapped ? seconds : calendar.rebaseSecond(seconds);
    }

    private static long julianDay(byte[] bytes, int start) {
        return Words.read(bytes, start + Integer.BYTES) >> Integer.SIZE;
    }
}

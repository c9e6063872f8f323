package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.TickUnit;
import io.dstream.internal.text.CalendarDay;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;

/** The date and the clock of one row after another, from times of any type and unit. */
final class Reading {
    private final ValueVector times;
    private final boolean isDate;
    private final TickUnit unit;
    private final CalendarDay calendar = new CalendarDay();
    private long second;
    private int nanos;

    Reading(ValueVector times) {
        this.times = times;
        isDate = TypeRules.isDate(times.type());
        unit = times.type().unit();
    }

    void moveTo(int row) {
        long ticks = times.longAt(row);
        second = isDate ? ticks * CalendarDay.SECONDS_PER_DAY : unit.seconds(ticks);
        nanos = isDate ? 0 : unit.nanos(ticks);
    }

    void addSeconds(int seconds) {
        second += seconds;
    }

    /** Returns the seconds from the start of 1970. */
    long second() {
        return second;
    }

    int nanos() {
        return nanos;
    }

    /** Returns the days from the start of 1970. */
    long day() {
        return Math.floorDiv(second, CalendarDay.SECONDS_PER_DAY);
    }

    int secondOfDay() {
        return Math.floorMod(second, CalendarDay.SECONDS_PER_DAY);
    }

    CalendarDay date() {
        return calendar.moveTo(day());
    }

    boolean isBefore(long otherSecond, int otherNanos) {
        return second < otherSecond || (second == otherSecond && nanos < otherNanos);
    }
}

package io.dstream.transforms.internal.operator.compare.equality;

import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.internal.text.CalendarDay;
import java.time.Duration;

/** Reads dates and times of any unit alike. A date counts as its midnight. No row may be null, unless a method says so. */
final class AnyTime {
    private AnyTime() {}

    /** Returns the whole seconds of a time, rounded down. */
    static long seconds(Column times, int row) {
        long stored = ((LongColumn) times).raw(row);
        return times.type().hasUnit() ? times.type().unit().seconds(stored) : stored * CalendarDay.SECONDS_PER_DAY;
    }

    /** Returns what {@link #seconds} leaves out. */
    static int nanos(Column times, int row) {
        return times.type().hasUnit() ? times.type().unit().nanos(((LongColumn) times).raw(row)) : 0;
    }

    /** Orders two times, and then null. */
    static int compare(Column left, int leftRow, Column right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return Boolean.compare(left.isNull(leftRow), right.isNull(rightRow));
        }
        int order = Long.compare(seconds(left, leftRow), seconds(right, rightRow));
        return order != 0 ? order : Integer.compare(nanos(left, leftRow), nanos(right, rightRow));
    }

    /** Returns how far apart two times are. */
    static Duration distance(Column left, int leftRow, Column right, int rightRow) {
        // Duration.abs would go through BigDecimal.
        long sign = Integer.signum(compare(left, leftRow, right, rightRow));
        return Duration.ofSeconds(
                sign * (seconds(left, leftRow) - seconds(right, rightRow)),
                sign * (nanos(left, leftRow) - nanos(right, rightRow)));
    }
}

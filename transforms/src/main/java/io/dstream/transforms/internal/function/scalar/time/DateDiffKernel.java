package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.CalendarDay;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code date_diff}, which counts the starts of units between two times, and {@code date_sub}, which counts whole units. */
public record DateDiffKernel(Unit unit, boolean countsWhole) implements Kernel {
    private static final int DAY = CalendarDay.SECONDS_PER_DAY;

    /** So many months, or else seconds. */
    enum Unit {
        YEAR(12, 0),
        QUARTER(3, 0),
        MONTH(1, 0),
        WEEK(0, 7 * DateDiffKernel.DAY),
        DAY(0, DateDiffKernel.DAY),
        HOUR(0, 3600),
        MINUTE(0, 60),
        SECOND(0, 1);

        private final int months;
        private final int seconds;

        Unit(int months, int seconds) {
            this.months = months;
            this.seconds = seconds;
        }
    }

    public static BoundExpr bind(CallArguments call, boolean countsWhole) {
        List<String> names = Stream.of(Unit.values())
                .map(unit -> unit.name().toLowerCase(Locale.ROOT))
                .toList();
        Unit unit = Unit.values()[names.indexOf(call.word(0, "unit", names))];
        boolean isOfCalendar = unit.compareTo(Unit.DAY) <= 0;
        if (!isOfCalendar && call.size() > 3) {
            throw new PlanException(call.function() + " counts hours, minutes and seconds in UTC. Leave out the zone.");
        }
        Operand from = Coercion.beside(call.get(1), call.get(2));
        Operand to = Coercion.beside(call.get(2), from);
        if (TypeRules.needZone(from.type(), to.type())) {
            throw Coercion.mismatch("Cannot count from " + from.describe() + " to " + to.describe(), from, to);
        }
        return CallExpr.infallible(
                Type.INT64,
                new DateDiffKernel(unit, countsWhole),
                time(call, from, isOfCalendar),
                time(call, to, isOfCalendar));
    }

    private static BoundExpr time(CallArguments call, Operand time, boolean isOfCalendar) {
        CallArguments alone = new CallArguments(call.function(), List.of(time));
        if (!isOfCalendar) {
            return alone.time(0, Type.TIMESTAMP, TypeRules::isMoment, "a date, a timestamp or an instant");
        }
        BoundExpr moment = ZoneConversions.moment(alone, call.size() > 3, "'unit', from, to");
        return call.size() > 3 ? ZoneConversions.toLocal(moment, ZoneOffsets.of(call, 3)) : moment;
    }

    @Override
    public void run(KernelCall batch) {
        Reading from = new Reading(batch.argument(0));
        Reading to = new Reading(batch.argument(1));
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            from.moveTo(row);
            to.moveTo(row);
            if (!countsWhole) {
                out[row] = starts(from, to);
            } else {
                out[row] = to.isBefore(from.second(), from.nanos()) ? -whole(to, from) : whole(from, to);
            }
        }
    }

    private long starts(Reading from, Reading to) {
        if (unit.months > 0) {
            return Math.floorDiv(to.date().monthNumber(), unit.months)
                    - Math.floorDiv(from.date().monthNumber(), unit.months);
        }
        return unit == Unit.WEEK
                ? (to.day() - from.day()) / 7
                : Math.floorDiv(to.second(), unit.seconds) - Math.floorDiv(from.second(), unit.seconds);
    }

    private long whole(Reading earlier, Reading later) {
        if (unit.months == 0) {
            return (later.second() - earlier.second() - (later.nanos() < earlier.nanos() ? 1 : 0)) / unit.seconds;
        }
        long month = later.date().monthNumber();
        long anniversary = earlier.date().sameDayIn(month) * DAY + earlier.secondOfDay();
        return (month - earlier.date().monthNumber() - (later.isBefore(anniversary, earlier.nanos()) ? 1 : 0))
                / unit.months;
    }
}

package io.dstream.transforms.internal.function.scalar.time;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.CalendarDay;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/** A field of a date or a clock reading, and the kernel that takes it from a date, a time of day or a timestamp. */
public enum TimePart implements Kernel {
    YEAR,
    MONTH,
    DAY,
    WEEKDAY,
    HOUR,
    MINUTE,
    SECOND;

    public BoundExpr bind(CallArguments call) {
        return CallExpr.of(Type.INT64, this, call.size() > 1 ? ZoneConversions.bindToLocal(call) : withoutZone(call));
    }

    private BoundExpr withoutZone(CallArguments call) {
        if (TypeRules.isInstant(call.get(0).type())) {
            throw ZoneOffsets.missingFrom(call, "x");
        }
        boolean isOfClock = compareTo(HOUR) >= 0;
        return call.time(
                0,
                Type.TIMESTAMP,
                type -> TypeRules.isMoment(type) || (isOfClock && TypeRules.isTimeOfDay(type)),
                isOfClock ? "a time or a timestamp" : "a date or a timestamp");
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector times = batch.argument(0);
        boolean isDate = TypeRules.isDate(times.type());
        TickUnit unit = times.type().unit();
        CalendarDay calendar = new CalendarDay();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long second = isDate ? times.longAt(row) * SECONDS_PER_DAY : unit.seconds(times.longAt(row));
            long day = Math.floorDiv(second, SECONDS_PER_DAY);
            out[row] = switch (this) {
                case YEAR -> calendar.moveTo(day).year();
                case MONTH -> calendar.moveTo(day).month();
                case DAY -> calendar.moveTo(day).dayOfMonth();
                case WEEKDAY -> CalendarDay.weekday(day);
                case HOUR -> (second - day * SECONDS_PER_DAY) / 3600;
                case MINUTE -> Math.floorMod(second, 3600) / 60;
                case SECOND -> Math.floorMod(second, 60);
            };
        }
    }
}

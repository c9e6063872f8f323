package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.CalendarDay;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;

/** The functions that give a date. */
public final class CalendarFunctions {
    private CalendarFunctions() {}

    public static BoundExpr bindDate(CallArguments call) {
        boolean hasZone = call.size() > 1;
        BoundExpr time = TypeRules.isText(call.get(0).type())
                ? Casts.bind(call.get(0), hasZone ? Type.INSTANT : Type.TIMESTAMP, false)
                : ZoneConversions.moment(call, hasZone, "x");
        BoundExpr local = hasZone ? ZoneConversions.toLocal(time, ZoneOffsets.of(call, 1)) : time;
        return TypeRules.isDate(local.type()) ? local : CallExpr.infallible(Type.DATE, CalendarFunctions::date, local);
    }

    private static void date(KernelCall batch) {
        ValueVector times = batch.argument(0);
        TickUnit unit = times.type().unit();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.floorDiv(unit.seconds(times.longAt(row)), CalendarDay.SECONDS_PER_DAY);
        }
    }

    public static BoundExpr bindMakeDate(CallArguments call) {
        return CallExpr.of(Type.DATE, CalendarFunctions::makeDate, call.integer(0), call.integer(1), call.integer(2));
    }

    private static void makeDate(KernelCall batch) {
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long year = batch.argument(0).longAt(row);
            long month = batch.argument(1).longAt(row);
            long day = batch.argument(2).longAt(row);
            out[row] = CalendarDay.epochDay(year, (int) month, (int) day);
            boolean exists = year == (int) year
                    && month >= 1
                    && month <= 12
                    && day >= 1
                    && day <= CalendarDay.lengthOfMonth(year, (int) month)
                    && Type.DATE.holds(out[row]);
            if (!exists) {
                if (batch.matters(row)) {
                    throw batch.failure(
                            row,
                            "there is no date with the year " + year + ", the month " + month + " and the day " + day
                                    + ". Filter such rows out first.");
                }
                out[row] = 0;
            }
        }
    }
}

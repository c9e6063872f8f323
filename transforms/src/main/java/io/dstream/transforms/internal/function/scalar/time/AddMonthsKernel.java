package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.Type;
import io.dstream.internal.text.CalendarDay;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Operand;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code add_months}: the same clock reading some months on, by the clocks of a zone if there is one. */
public record AddMonthsKernel(Type type, @Nullable ZoneOffsets zone) implements Kernel {
    public static BoundExpr bind(CallArguments call) {
        boolean hasZone = call.size() > 2;
        BoundExpr time = ZoneConversions.moment(call, hasZone, "x, months");
        Kernel kernel = new AddMonthsKernel(time.type(), hasZone ? ZoneOffsets.of(call, 2) : null);
        return CallExpr.of(time.type(), kernel, time, call.integer(1));
    }

    /** Returns a time plus or minus a text such as {@code '3mo'}, or null if the operands are not those. */
    public static @Nullable BoundExpr ofLiteral(Operand time, int sign, Operand amount) {
        long months = amount.isConstantText() && TypeRules.isMoment(time.type())
                ? Periods.Months.countOf(
                        ((ConstantExpr) amount.bound()).values().text(0))
                : 0;
        return months == 0
                ? null
                : bind(new CallArguments("add_months", List.of(time, amount.with(ConstantExpr.of(sign * months)))));
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector times = batch.argument(0);
        long ticksPerDay = TypeRules.ticksPerDay(type);
        CalendarDay calendar = new CalendarDay();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            try {
                int months = Math.toIntExact(batch.argument(1).longAt(row));
                long reading = zone == null ? times.longAt(row) : zone.reading(times.longAt(row), type.unit());
                long day = Math.floorDiv(reading, ticksPerDay);
                long days = calendar.moveTo(day).sameDayIn(calendar.monthNumber() + months) - day;
                long moved = Math.addExact(reading, Math.multiplyExact(days, ticksPerDay));
                out[row] = zone == null ? moved : months == 0 ? times.longAt(row) : instant(zone, moved);
                if (!type.holds(out[row])) {
                    batch.outOfRange(row);
                }
            } catch (ArithmeticException overflow) {
                batch.outOfRange(row);
            }
        }
    }

    /** Of the two meanings of a reading that the clocks skip or repeat, it takes the later, which has the smaller offset. */
    private long instant(ZoneOffsets clocks, long reading) {
        int offset = clocks.offsetOfReading(type.unit().seconds(reading));
        if (offset == ZoneOffsets.NOT_JUST_ONE) {
            ZoneOffsetTransition change = clocks.changeAt(type.unit().seconds(reading));
            offset = (change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
        }
        return Math.subtractExact(reading, offset * type.unit().perSecond());
    }
}

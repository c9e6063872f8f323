package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/** {@code truncate}: the start of the period that holds a time, by the clocks of a zone if there is one. */
public record TruncateKernel(
        Type type, Periods periods, @Nullable ZoneOffsets zone) implements Kernel {
    public static BoundExpr bind(CallArguments call) {
        boolean hasZone = call.size() > 2;
        BoundExpr time = hasZone
                ? ZoneConversions.instant(call)
                : call.time(0, Type.TIMESTAMP, TypeRules::isTime, "a date, a time or a duration");
        Type type = time.type();
        Periods periods =
                Periods.of(call.constantText(1, "period", "15m"), call.get(0).with(time));
        if (TypeRules.isInstant(type) && !hasZone && !periods.areShorterThan(TypeRules.ticksPerDay(type) / 24)) {
            throw ZoneOffsets.missingFrom(call, "x, 'period'");
        }
        return CallExpr.of(type, new TruncateKernel(type, periods, hasZone ? ZoneOffsets.of(call, 2) : null), time);
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector times = batch.argument(0);
        long[] out = batch.longs();
        boolean wholeDays = periods.areWholeDays(TypeRules.ticksPerDay(type));
        for (int row = 0; row < batch.size(); row++) {
            try {
                out[row] =
                        zone == null ? periods.startOf(times.longAt(row)) : startIn(zone, times.longAt(row), wholeDays);
                if (!type.holds(out[row])) {
                    batch.outOfRange(row);
                }
            } catch (ArithmeticException overflow) {
                batch.outOfRange(row);
            }
        }
    }

    private long startIn(ZoneOffsets clocks, long instant, boolean wholeDays) {
        long start = periods.startOf(clocks.reading(instant, type.unit()));
        return wholeDays ? firstShowing(clocks, start) : enteredAt(clocks, start, instant);
    }

    /** Returns when the clocks first reach a reading, so that a day is one period even if its midnight comes twice. */
    private long firstShowing(ZoneOffsets clocks, long reading) {
        TickUnit unit = type.unit();
        int offset = clocks.offsetOfReading(unit.seconds(reading));
        if (offset == ZoneOffsets.NOT_JUST_ONE) {
            ZoneOffsetTransition change = clocks.changeAt(unit.seconds(reading));
            if (change.isGap()) {
                return Math.multiplyExact(change.toEpochSecond(), unit.perSecond());
            }
            offset = change.getOffsetBefore().getTotalSeconds();
        }
        return Math.subtractExact(reading, offset * unit.perSecond());
    }

    /** Returns when the clocks last showed the start of an instant's period, or jumped into that period from another. */
    private long enteredAt(ZoneOffsets clocks, long start, long instant) {
        TickUnit unit = type.unit();
        long shown = Math.subtractExact(start, clocks.offsetAt(unit.seconds(instant)) * unit.perSecond());
        long changeSecond = clocks.latestChange(unit.seconds(instant));
        if (unit.seconds(shown) >= changeSecond) {
            return shown;
        }
        long change = changeSecond * unit.perSecond();
        return periods.startOf(clocks.reading(change - 1, unit)) == start
                ? enteredAt(clocks, start, change - 1)
                : change;
    }
}

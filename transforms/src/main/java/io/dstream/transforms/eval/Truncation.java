package io.dstream.transforms.eval;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/** {@code truncate}: the start of the period that holds a time, by the clocks of a zone if there is one. */
record Truncation(Type type, Periods periods, @Nullable Zone zone) implements Kernel {
    static Term bind(Arguments call) {
        boolean hasZone = call.size() > 2;
        Term time = hasZone
                ? ZoneConversions.instant(call)
                : call.time(0, Type.TIMESTAMP, Types::isTime, "a date, a time or a duration");
        Type type = time.type();
        Periods periods =
                Periods.of(call.constantText(1, "period", "15m"), call.get(0).with(time));
        if (Types.isInstant(type) && !hasZone && !periods.areShorterThan(Types.ticksPerDay(type) / 24)) {
            throw Zone.missingFrom(call, "x, 'period'");
        }
        return Application.of(type, new Truncation(type, periods, hasZone ? Zone.of(call, 2) : null), time);
    }

    @Override
    public void run(Batch batch) {
        Values times = batch.argument(0);
        long[] out = batch.longs();
        boolean wholeDays = periods.areWholeDays(Types.ticksPerDay(type));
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

    private long startIn(Zone clocks, long instant, boolean wholeDays) {
        long start = periods.startOf(reading(clocks, instant));
        return wholeDays ? firstShowing(clocks, start) : enteredAt(clocks, start, instant);
    }

    private long reading(Zone clocks, long instant) {
        return Math.addExact(instant, offsetAt(clocks, instant));
    }

    private long offsetAt(Zone clocks, long instant) {
        return clocks.offsetAt(type.unit().seconds(instant)) * type.unit().perSecond();
    }

    /** Returns when the clocks first reach a reading, so that a day is one period even if its midnight comes twice. */
    private long firstShowing(Zone clocks, long reading) {
        TickUnit unit = type.unit();
        int offset = clocks.offsetOfReading(unit.seconds(reading));
        if (offset == Zone.NOT_JUST_ONE) {
            ZoneOffsetTransition change = clocks.changeAt(unit.seconds(reading));
            if (change.isGap()) {
                return Math.multiplyExact(change.toEpochSecond(), unit.perSecond());
            }
            offset = change.getOffsetBefore().getTotalSeconds();
        }
        return Math.subtractExact(reading, offset * unit.perSecond());
    }

    /** Returns when the clocks last showed the start of an instant's period, or jumped into that period from another. */
    private long enteredAt(Zone clocks, long start, long instant) {
        TickUnit unit = type.unit();
        long shown = Math.subtractExact(start, offsetAt(clocks, instant));
        long changeSecond = clocks.latestChange(unit.seconds(instant));
        if (unit.seconds(shown) >= changeSecond) {
            return shown;
        }
        long change = changeSecond * unit.perSecond();
        return periods.startOf(reading(clocks, change - 1)) == start ? enteredAt(clocks, start, change - 1) : change;
    }
}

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
        for (int row = 0; row < batch.size(); row++) {
            try {
                out[row] = zone == null ? periods.startOf(times.longAt(row)) : startIn(zone, times.longAt(row));
                if (!type.holds(out[row])) {
                    batch.outOfRange(row);
                }
            } catch (ArithmeticException overflow) {
                batch.outOfRange(row);
            }
        }
    }

    private long startIn(Zone clocks, long instant) {
        TickUnit unit = type.unit();
        long perSecond = unit.perSecond();
        long start = periods.startOf(Math.addExact(instant, clocks.offsetAt(unit.seconds(instant)) * perSecond));
        int offset = clocks.offsetOfReading(unit.seconds(start));
        if (offset != Zone.NOT_JUST_ONE) {
            return Math.subtractExact(start, offset * perSecond);
        }
        ZoneOffsetTransition change = clocks.changeAt(unit.seconds(start));
        if (change.isGap()) {
            return Math.multiplyExact(change.toEpochSecond(), perSecond);
        }
        // An hour that comes twice is two periods, but a day whose midnight comes twice is one.
        long later = Math.subtractExact(start, change.getOffsetAfter().getTotalSeconds() * perSecond);
        return later <= instant && periods.areShorterThan(Types.ticksPerDay(type))
                ? later
                : Math.subtractExact(start, change.getOffsetBefore().getTotalSeconds() * perSecond);
    }
}

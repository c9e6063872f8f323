package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;

/** {@code to_local} and {@code at_zone}: between instants and what the clocks of a zone show. */
public final class ZoneConversions {
    private static final String EARLIER = "earlier";
    private static final String LATER = "later";
    private static final String NULL = "null";
    private static final String NO_CHOICE = "";

    private ZoneConversions() {}

    public static BoundExpr bindToLocal(CallArguments call) {
        return toLocal(instant(call), ZoneOffsets.of(call, 1));
    }

    static BoundExpr toLocal(BoundExpr instant, ZoneOffsets zone) {
        return CallExpr.of(Type.TIMESTAMP.withUnit(instant.type().unit()), batch -> toLocal(zone, batch), instant);
    }

    /** Returns the first argument of a call that has a zone. */
    static BoundExpr instant(CallArguments call) {
        if (TypeRules.needZone(call.get(0).type(), Type.INSTANT)) {
            throw Operand.fault(
                    call.function() + " takes a zone only with an instant, but "
                            + call.get(0).describe() + " is already local. Say where with at_zone(x, 'UTC').",
                    call.get(0));
        }
        return call.time(0, Type.INSTANT, TypeRules::isInstant, "an instant");
    }

    /** Returns a first argument that has a calendar: an instant if a zone follows the others, and else a local time. */
    static BoundExpr moment(CallArguments call, boolean hasZone, String otherArguments) {
        if (hasZone) {
            return instant(call);
        }
        if (TypeRules.isInstant(call.get(0).type())) {
            throw ZoneOffsets.missingFrom(call, otherArguments);
        }
        return call.time(0, Type.DATE, TypeRules::isMoment, "a date or a timestamp");
    }

    private static void toLocal(ZoneOffsets zone, KernelCall batch) {
        ValueVector instants = batch.argument(0);
        TickUnit unit = instants.type().unit();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = shifted(batch, row, zone.offsetAt(unit.seconds(instants.longAt(row))) * unit.perSecond());
        }
    }

    public static BoundExpr bindAtZone(CallArguments call) {
        if (TypeRules.isInstant(call.get(0).type())) {
            throw Operand.fault(
                    call.get(0).describe() + " is an instant already. For its clock reading in a zone, use to_local.",
                    call.get(0));
        }
        BoundExpr given = call.time(0, Type.TIMESTAMP, TypeRules::isMoment, "a timestamp or a date");
        BoundExpr reading = Casts.exact(given, TypeRules.withClock(given.type()));
        ZoneOffsets zone = ZoneOffsets.of(call, 1);
        String choice = call.size() > 2 ? call.word(2, "choice", List.of(EARLIER, LATER, NULL)) : NO_CHOICE;
        return CallExpr.of(Type.INSTANT.withUnit(reading.type().unit()), batch -> atZone(zone, choice, batch), reading);
    }

    private static void atZone(ZoneOffsets zone, String choice, KernelCall batch) {
        ValueVector readings = batch.argument(0);
        TickUnit unit = readings.type().unit();
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            long reading = unit.seconds(readings.longAt(row));
            int offset = zone.offsetOfReading(reading);
            if (offset == ZoneOffsets.NOT_JUST_ONE) {
                ZoneOffsetTransition change = zone.changeAt(reading);
                if (choice.equals(NULL) || !batch.matters(row)) {
                    batch.setNull(row);
                    continue;
                }
                if (choice.equals(NO_CHOICE)) {
                    throw batch.failure(
                            row,
                            "the clocks of " + zone + (change.isGap() ? " skip " : " repeat ") + readings.shown(row)
                                    + ". Give at_zone a third argument: 'earlier', 'later' or 'null'.");
                }
                // Before a repeat and after a skip the offset is the larger, which makes the instant the earlier.
                boolean takesOldOffset = change.isOverlap() == choice.equals(EARLIER);
                offset = (takesOldOffset ? change.getOffsetBefore() : change.getOffsetAfter()).getTotalSeconds();
            }
            out[row] = shifted(batch, row, -offset * unit.perSecond());
        }
    }

    private static long shifted(KernelCall batch, int row, long shift) {
        long ticks = batch.argument(0).longAt(row);
        if ((ticks + shift < ticks) != (shift < 0)) {
            batch.outOfRange(row);
        }
        return ticks + shift;
    }
}

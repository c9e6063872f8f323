package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Signature;
import java.util.List;
import java.util.Locale;

/** The functions of dates and times. */
public final class TimeFunctions {
    public static final List<Signature<BoundExpr>> ALL = List.of(
            part(TimePart.YEAR),
            part(TimePart.MONTH),
            part(TimePart.DAY),
            part(TimePart.WEEKDAY),
            part(TimePart.HOUR),
            part(TimePart.MINUTE),
            part(TimePart.SECOND),
            new Signature<>("truncate(x, 'period'[, 'zone'])", TruncateKernel::bind),
            new Signature<>("parse_date(text, 'pattern'[, 'null'])", TimeParseKernel::bindDate),
            new Signature<>("parse_timestamp(text, 'pattern'[, 'null'])", TimeParseKernel::bindTimestamp),
            new Signature<>("at_zone(timestamp, 'zone'[, 'choice'])", ZoneConversions::bindAtZone),
            new Signature<>("to_local(instant, 'zone')", ZoneConversions::bindToLocal),
            new Signature<>("epoch(x[, 'unit'])", EpochFunctions::bindEpoch),
            new Signature<>("from_epoch(x[, 'unit'])", EpochFunctions::bindFromEpoch),
            new Signature<>("seconds(duration)", EpochFunctions::bindSeconds));

    private TimeFunctions() {}

    private static Signature<BoundExpr> part(TimePart part) {
        return new Signature<>(part.name().toLowerCase(Locale.ROOT) + "(x[, 'zone'])", call -> {
            BoundExpr time = call.size() > 1 ? ZoneConversions.bindToLocal(call) : withoutZone(call, part.isOfClock());
            return CallExpr.of(Type.INT64, part, time);
        });
    }

    private static BoundExpr withoutZone(CallArguments call, boolean takesTimeOfDay) {
        if (TypeRules.isInstant(call.get(0).type())) {
            throw ZoneOffsets.missingFrom(call, "x");
        }
        return call.time(
                0,
                Type.TIMESTAMP,
                type -> TypeRules.isMoment(type) || (takesTimeOfDay && TypeRules.isTimeOfDay(type)),
                takesTimeOfDay ? "a time or a timestamp" : "a date or a timestamp");
    }
}

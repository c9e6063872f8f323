package io.dstream.transforms.eval;

import io.dstream.Type;
import java.util.List;
import java.util.Locale;

/** The functions of dates and times. */
final class TimeFunctions {
    static final List<Signature<Term>> ALL = List.of(
            part(TimePart.YEAR),
            part(TimePart.MONTH),
            part(TimePart.DAY),
            part(TimePart.WEEKDAY),
            part(TimePart.HOUR),
            part(TimePart.MINUTE),
            part(TimePart.SECOND),
            new Signature<>("truncate(x, 'period'[, 'zone'])", Truncation::bind),
            new Signature<>("parse_date(text, 'pattern'[, 'null'])", TimeParsing::bindDate),
            new Signature<>("parse_timestamp(text, 'pattern'[, 'null'])", TimeParsing::bindTimestamp),
            new Signature<>("at_zone(timestamp, 'zone'[, 'choice'])", ZoneConversions::bindAtZone),
            new Signature<>("to_local(instant, 'zone')", ZoneConversions::bindToLocal),
            new Signature<>("epoch(x[, 'unit'])", Epochs::bindEpoch),
            new Signature<>("from_epoch(x[, 'unit'])", Epochs::bindFromEpoch),
            new Signature<>("seconds(duration)", Epochs::bindSeconds));

    private TimeFunctions() {}

    private static Signature<Term> part(TimePart part) {
        return new Signature<>(part.name().toLowerCase(Locale.ROOT) + "(x[, 'zone'])", call -> {
            Term time = call.size() > 1 ? ZoneConversions.bindToLocal(call) : withoutZone(call, part.isOfClock());
            return Application.of(Type.INT64, part, time);
        });
    }

    private static Term withoutZone(Arguments call, boolean takesTimeOfDay) {
        if (Types.isInstant(call.get(0).type())) {
            throw Zone.missingFrom(call, "x");
        }
        return call.time(
                0,
                Type.TIMESTAMP,
                type -> Types.isMoment(type) || (takesTimeOfDay && Types.isTimeOfDay(type)),
                takesTimeOfDay ? "a time or a timestamp" : "a date or a timestamp");
    }
}

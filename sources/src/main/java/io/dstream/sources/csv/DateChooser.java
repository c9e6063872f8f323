package io.dstream.sources.csv;

import static io.dstream.sources.csv.DateSpellings.DATE;
import static io.dstream.sources.csv.DateSpellings.DAY_FIRST;
import static io.dstream.sources.csv.DateSpellings.EITHER_WAY;
import static io.dstream.sources.csv.DateSpellings.FINITE;
import static io.dstream.sources.csv.DateSpellings.FITS_PATTERN;
import static io.dstream.sources.csv.DateSpellings.INSTANT;
import static io.dstream.sources.csv.DateSpellings.INSTANT_NANOS;
import static io.dstream.sources.csv.DateSpellings.MONTH_FIRST;
import static io.dstream.sources.csv.DateSpellings.NO_OFFSET;
import static io.dstream.sources.csv.DateSpellings.OFFSET;
import static io.dstream.sources.csv.DateSpellings.TIMESTAMP;
import static io.dstream.sources.csv.DateSpellings.TIMESTAMP_NANOS;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.csv.Reading.Basis;
import io.dstream.sources.csv.Reading.Doubt;
import io.dstream.sources.inference.Clocks;
import org.jspecify.annotations.Nullable;

/** Chooses the type and the order of day and month for columns of dates and times. */
final class DateChooser {
    private DateChooser() {}

    /** Chooses for a column of nothing but dates. */
    static Reading infer(Evidence.Family dates, String column) {
        Type type = narrowestType(dates);
        boolean isCut = type == null && !dates.has(FINITE) && dates.has(NO_OFFSET | OFFSET);
        type = isCut ? (dates.has(OFFSET) ? Type.INSTANT : Type.TIMESTAMP) : type;
        if (isAmbiguous(dates) && type != null) {
            return text(column, "nothing in it shows whether the day or the month comes first.")
                    .tentativeIf(true);
        }
        if (!dates.has(FITS_PATTERN | DAY_FIRST | MONTH_FIRST)) {
            return text(column, "its dates have two-digit years or differ in the order of day and month.");
        }
        if (type == null) {
            return Reading.text(
                            Basis.TEXT,
                            Doubt.MIXED_TIMES,
                            "Column " + column
                                    + " is text, because no one type holds all its times: some have an offset and"
                                    + " some not, or some have nanoseconds and some lie outside 1677 to 2262.")
                    .tentativeIf(dates.has(NO_OFFSET | OFFSET));
        }
        Reading reading = new Reading(type, spelling(dates), Basis.FITS);
        return isCut ? reading.withDoubt(Doubt.TIMES_CUT, Clocks.cutNotice(column)) : reading;
    }

    /** Chooses the spelling, and the unit of time, for a column with a declared type or a pattern of its own. */
    static Reading declare(ColumnSpec spec, Evidence.Family dates) {
        Type shown = dates.members == 0 ? null : narrowestType(dates);
        Type type = spec.declaredType();
        if (type == null) {
            type = shown == null ? Type.TIMESTAMP : shown;
        } else if (shown != null && shown.kind() == type.kind() && shown.unit() == TickUnit.NANOS) {
            type = shown;
        }
        boolean byPattern = spec.mustFitPattern() || (spec.pattern() != null && dates.has(FITS_PATTERN));
        boolean undecided = byPattern ? spec.declaredType() == null && dates.members == 0 : isAmbiguous(dates);
        Spelling spelling = byPattern ? Spelling.PATTERN : dates.members == 0 ? Spelling.PLAIN : spelling(dates);
        return new Reading(type, spelling, Basis.DECLARED).tentativeIf(undecided);
    }

    private static boolean isAmbiguous(Evidence.Family dates) {
        return dates.has(DAY_FIRST) && dates.has(MONTH_FIRST) && !dates.has(EITHER_WAY | FITS_PATTERN);
    }

    private static Spelling spelling(Evidence.Family dates) {
        if (dates.has(FITS_PATTERN)) {
            return Spelling.PATTERN;
        }
        if (dates.has(DAY_FIRST) == dates.has(MONTH_FIRST)) {
            return Spelling.PLAIN;
        }
        return dates.has(DAY_FIRST) ? Spelling.DAY_FIRST : Spelling.MONTH_FIRST;
    }

    private static @Nullable Type narrowestType(Evidence.Family dates) {
        if (dates.has(DATE)) {
            return Type.DATE;
        }
        if (dates.has(TIMESTAMP | TIMESTAMP_NANOS)) {
            return Type.TIMESTAMP.withUnit(dates.has(TIMESTAMP) ? TickUnit.MICROS : TickUnit.NANOS);
        }
        if (dates.has(INSTANT | INSTANT_NANOS)) {
            return Type.INSTANT.withUnit(dates.has(INSTANT) ? TickUnit.MICROS : TickUnit.NANOS);
        }
        return null;
    }

    private static Reading text(String column, String reason) {
        return Reading.text(
                Basis.TEXT,
                Doubt.DATE_FORMAT,
                "Column " + column + " is text, because " + reason
                        + " To have dates, give their pattern with --date-format, such as d/M/yyyy or M/d/yy.");
    }
}

package io.dstream.sources.csv.internal.infer;

import static io.dstream.sources.csv.internal.value.DateSpellings.DAY_FIRST;
import static io.dstream.sources.csv.internal.value.DateSpellings.EITHER_WAY;
import static io.dstream.sources.csv.internal.value.DateSpellings.FITS_PATTERN;
import static io.dstream.sources.csv.internal.value.DateSpellings.MONTH_FIRST;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnFormat.Basis;
import io.dstream.sources.csv.internal.value.ColumnFormat.Doubt;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.infer.DateTraits;
import io.dstream.sources.internal.io.Remedies;

/** Chooses the type and the order of day and month for columns of dates and times. */
public final class DateChooser {
    private DateChooser() {}

    /** Chooses for a column of nothing but dates. */
    static ColumnFormat infer(TypeEvidence.Family dates, String column) {
        Type type = DateTraits.type(dates.traits);
        boolean isCut = DateTraits.mustBeCut(dates.traits);
        if (isAmbiguous(dates) && type != null) {
            return text(column, "nothing in it shows whether the day or the month comes first.")
                    .tentativeIf(true);
        }
        if (!dates.has(FITS_PATTERN | DAY_FIRST | MONTH_FIRST)) {
            return text(column, "its dates have two-digit years or differ in the order of day and month.");
        }
        if (type == null) {
            return ColumnFormat.text(
                            Basis.TEXT,
                            Doubt.MIXED_TIMES,
                            "Column " + column
                                    + " is text, because no one type holds all its times: some have an offset and"
                                    + " some not, or some have nanoseconds and some lie outside 1677 to 2262.")
                    .tentativeIf(dates.has(DateTraits.ALIKE_IN_OFFSET));
        }
        ColumnFormat format = new ColumnFormat(type, spelling(dates), Basis.FITS);
        return isCut ? format.withDoubt(Doubt.TIMES_CUT, ClockTraits.cutNotice(column)) : format;
    }

    /** Chooses the spelling, and the unit of time, for a column with a declared type or a pattern of its own. */
    public static ColumnFormat declare(CsvColumnSpec spec, TypeEvidence.Family dates) {
        Type shown = dates.members == 0 || DateTraits.mustBeCut(dates.traits) ? null : DateTraits.type(dates.traits);
        Type type = spec.declaredType();
        if (type == null) {
            type = shown == null ? Type.TIMESTAMP : shown;
        } else if (shown != null && shown.kind() == type.kind() && shown.unit() == TickUnit.NANOS) {
            type = shown;
        }
        boolean byPattern = spec.mustFitPattern() || (spec.pattern() != null && dates.has(FITS_PATTERN));
        boolean undecided = byPattern ? spec.declaredType() == null && dates.members == 0 : isAmbiguous(dates);
        ColumnSpelling spelling =
                byPattern ? ColumnSpelling.PATTERN : dates.members == 0 ? ColumnSpelling.PLAIN : spelling(dates);
        return new ColumnFormat(type, spelling, Basis.DECLARED).tentativeIf(undecided);
    }

    private static boolean isAmbiguous(TypeEvidence.Family dates) {
        return dates.has(DAY_FIRST) && dates.has(MONTH_FIRST) && !dates.has(EITHER_WAY | FITS_PATTERN);
    }

    private static ColumnSpelling spelling(TypeEvidence.Family dates) {
        if (dates.has(FITS_PATTERN)) {
            return ColumnSpelling.PATTERN;
        }
        if (dates.has(DAY_FIRST) == dates.has(MONTH_FIRST)) {
            return ColumnSpelling.PLAIN;
        }
        return dates.has(DAY_FIRST) ? ColumnSpelling.DAY_FIRST : ColumnSpelling.MONTH_FIRST;
    }

    private static ColumnFormat text(String column, String reason) {
        return ColumnFormat.text(
                Basis.TEXT,
                Doubt.DATE_FORMAT,
                "Column " + column + " is text, because " + reason + " To have dates, give their pattern with ",
                Remedies.DATE_FORMAT,
                ", such as d/M/yyyy or M/d/yy.");
    }
}

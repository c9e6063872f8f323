package io.dstream.sources.csv.internal.infer;

import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnFormat.Basis;
import io.dstream.sources.csv.internal.value.ColumnFormat.Doubt;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.infer.ClockTraits;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses how to read each column, from the options and the evidence. */
public final class TypeChooser {
    private final boolean allText;
    private final NumberChooser numbers;

    public TypeChooser(CsvColumns columns, List<TypeEvidence> evidence) {
        allText = columns.options.allText;
        numbers = new NumberChooser(columns, evidence);
    }

    public ColumnFormat choose(CsvColumnSpec spec, TypeEvidence evidence) {
        String column = Messages.quote(spec.name());
        Type declared = spec.declaredType();
        if (spec.mustFitPattern() || (declared != null && ClockTraits.isCalendar(declared))) {
            return DateChooser.declare(spec, evidence.dates);
        }
        if (declared != null) {
            return declared.isNumber() || declared.isDecimal()
                    ? numbers.declare(declared, evidence.numbers, column)
                    : new ColumnFormat(declared, ColumnSpelling.PLAIN, Basis.DECLARED);
        }
        if (spec.isSpare() && evidence.values == 0 && !evidence.hasNullWords) {
            return ColumnFormat.text(Basis.ABSENT, Doubt.NONE);
        }
        if (allText) {
            return ColumnFormat.text(Basis.DECLARED, Doubt.NONE);
        }
        if (evidence.values == 0) {
            return ColumnFormat.text(
                    Basis.NO_VALUES,
                    Doubt.NONE,
                    "Column " + column + " is text, because it has no values. Declare its type with ",
                    Remedies.TYPE,
                    ".");
        }
        if (evidence.isAll(evidence.bools)) {
            return new ColumnFormat(Type.BOOL, ColumnSpelling.PLAIN, Basis.FITS);
        }
        if (evidence.isAll(evidence.dates)) {
            return DateChooser.infer(evidence.dates, column);
        }
        if (evidence.isAll(evidence.numbers)) {
            return numbers.infer(evidence, column);
        }
        Type time = ClockTraits.type(evidence.clocks.traits);
        if (time != null && evidence.isAll(evidence.clocks)) {
            return new ColumnFormat(time, ColumnSpelling.PLAIN, Basis.FITS);
        }
        Counterexample noDate = Objects.requireNonNull(evidence.dates.counterexample);
        String zone = spec.zoneProblem(noDate.text());
        return zone == null
                ? text(column, evidence)
                : ColumnFormat.text(
                        Basis.TEXT,
                        Doubt.ZONES,
                        "Column " + column + " is text, because " + noDate.describe() + " is no one instant. " + zone);
    }

    private static ColumnFormat text(String column, TypeEvidence evidence) {
        TypeEvidence.Family family = evidence.numbers;
        String noun = hasDigits(family.counterexample) ? "a number that could be read without loss" : "a number";
        if (evidence.isMostly(evidence.dates)) {
            family = evidence.dates;
            noun = "a date";
        } else if (evidence.isMostly(evidence.bools)) {
            family = evidence.bools;
            noun = "true or false";
        } else if (evidence.isMostly(evidence.clocks) && ClockTraits.type(evidence.clocks.traits) != null) {
            family = evidence.clocks;
            noun = "a time of day";
        }
        Counterexample counterexample = Objects.requireNonNull(family.counterexample);
        String reason = "Column " + column + " is text, because " + counterexample.describe() + " is not " + noun + ".";
        if (!counterexample.text().isEmpty()
                && !Character.isLetter(counterexample.text().charAt(0))
                && counterexample.text().length() <= Amounts.LONGEST
                && Amounts.DRESSED.matcher(counterexample.text()).matches()) {
            return ColumnFormat.text(
                    Basis.TEXT,
                    Doubt.DRESSED_NUMBERS,
                    "Column " + column + " is text, because " + counterexample.describe() + " is more than a number."
                            + " To compute with it, use parse_number() for money and percentages, or regexp_extract() and a cast.");
        }
        Diagnostic headerHint = counterexample.line() == counterexample.file().dataLine()
                ? Diagnostic.of(" If that line is the header, pass those above it with ", Remedies.SKIP.with("N"), ".")
                : Diagnostic.NONE;
        return evidence.isMostly(family)
                ? ColumnFormat.text(
                        Basis.TEXT,
                        Doubt.ODD_VALUES,
                        reason + " If it means a missing value, name it with ",
                        Remedies.NULL,
                        "; or declare the type with ",
                        Remedies.TYPE,
                        ".",
                        headerHint)
                : ColumnFormat.text(
                        evidence.placeholders == evidence.values ? Basis.PLACEHOLDERS : Basis.TEXT, Doubt.NONE, reason);
    }

    private static boolean hasDigits(@Nullable Counterexample value) {
        return value != null && value.text().chars().anyMatch(Character::isDigit);
    }

    /** Money, percentages, measures and accountants' negatives, which a user may take for numbers. */
    private static final class Amounts {
        static final int LONGEST = 40;
        private static final String NUMBER = "[0-9][0-9.,]*";
        static final Pattern DRESSED = Pattern.compile(String.join(
                "|",
                "[-(]?\\p{Sc}\\h?-?" + NUMBER + "\\)?",
                "-?" + NUMBER + "(\\h?[\\p{Sc}%]|\\h°?[\\p{L}/]{1,4})",
                "\\(" + NUMBER + "\\)",
                NUMBER + "-"));
    }
}

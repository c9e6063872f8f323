package io.dstream.sources.csv.internal.infer;

import static io.dstream.sources.csv.internal.value.NumberSpellings.ADDRESS;
import static io.dstream.sources.csv.internal.value.NumberSpellings.COMMA;
import static io.dstream.sources.csv.internal.value.NumberSpellings.COMMA_FLOAT;
import static io.dstream.sources.csv.internal.value.NumberSpellings.COMMA_INTEGER;
import static io.dstream.sources.csv.internal.value.NumberSpellings.EITHER_WAY;
import static io.dstream.sources.csv.internal.value.NumberSpellings.EVEN_ITEMS;
import static io.dstream.sources.csv.internal.value.NumberSpellings.LIST;
import static io.dstream.sources.csv.internal.value.NumberSpellings.MAY_HAVE_DECIMAL_COMMA;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NATURAL;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_CODE;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_COMMA;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_EXCESS_DIGITS;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_HASH;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_LONG_LIST;
import static io.dstream.sources.csv.internal.value.NumberSpellings.NO_PLUS;
import static io.dstream.sources.csv.internal.value.NumberSpellings.POINT;
import static io.dstream.sources.csv.internal.value.NumberSpellings.POINT_FLOAT;
import static io.dstream.sources.csv.internal.value.NumberSpellings.POINT_INTEGER;
import static io.dstream.sources.csv.internal.value.NumberSpellings.SAFE;
import static io.dstream.sources.csv.internal.value.NumberSpellings.UNROUNDED;

import io.dstream.Remedy;
import io.dstream.Type;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.ColumnFormat.Basis;
import io.dstream.sources.csv.internal.value.ColumnFormat.Doubt;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import io.dstream.sources.internal.infer.DigitTally;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.List;

/** Chooses the type and the decimal mark of columns of numbers. */
public final class NumberChooser {
    private static final Remedy DECIMAL_COMMA = Remedies.DECIMAL.with(",", "','");

    private final int allowed;
    private final boolean semicolons;
    private final boolean commas;

    /** The convention of those columns that fit only one, or both conventions if they disagree or there are none. */
    private final int prevailing;

    public NumberChooser(CsvColumns columns, List<TypeEvidence> evidence) {
        allowed = NumberSpellings.allowedBy(columns.options);
        semicolons = columns.anySeparatedBy(';');
        commas = columns.anySeparatedBy(',');
        int votes = 0;
        for (TypeEvidence column : evidence) {
            if (column.isAll(column.numbers)
                    && !column.numbers.has(ADDRESS)
                    && column.numbers.has(POINT) != column.numbers.has(COMMA)) {
                votes |= column.numbers.has(POINT) ? POINT : COMMA;
            }
        }
        prevailing = votes == 0 ? allowed : votes;
    }

    /** Tells whether numbers read differently under the two conventions, so that they follow the other columns. */
    public static boolean isAmbiguous(TypeEvidence.Family numbers) {
        return numbers.members > 0 && numbers.has(POINT) && numbers.has(COMMA) && !numbers.has(EITHER_WAY);
    }

    /** Tells whether the choice for a column may depend on the other columns. */
    public static boolean followsOthers(TypeEvidence.Family numbers) {
        return isAmbiguous(numbers) || mayBePairs(numbers);
    }

    /** Tells whether fractions with a decimal comma could all be two integers, as {@code 12,10} could. */
    private static boolean mayBePairs(TypeEvidence.Family numbers) {
        return numbers.members > 0 && numbers.has(LIST) && !numbers.has(POINT) && numbers.has(MAY_HAVE_DECIMAL_COMMA);
    }

    /** Chooses for a column of nothing but numbers. */
    ColumnFormat infer(TypeEvidence evidence, String column) {
        TypeEvidence.Family numbers = evidence.numbers;
        boolean both = numbers.has(POINT) && numbers.has(COMMA);
        boolean plainNumbers = numbers.has(EITHER_WAY) && numbers.has(POINT_INTEGER);
        boolean mayBeLists = numbers.has(LIST) && !numbers.has(NO_COMMA) && allowed != COMMA;
        ColumnFormat format = choose(evidence, column);
        return format.tentativeIf(format.tentative()
                || mayBeCodes(numbers)
                || numbers.has(ADDRESS)
                || mayBeLists
                || (both && !plainNumbers));
    }

    private static boolean mayBeCodes(TypeEvidence.Family numbers) {
        return numbers.has(NATURAL) && (numbers.traits & NO_CODE) != NO_CODE;
    }

    private ColumnFormat choose(TypeEvidence evidence, String column) {
        TypeEvidence.Family numbers = evidence.numbers;
        if (mayBeCodes(numbers) && !numbers.has(NO_PLUS)) {
            return text(column, Doubt.CODES, "its integers with a plus sign may be codes. ", declareIt("int64"));
        }
        if (mayBeCodes(numbers)
                && (!numbers.has(NO_HASH) || (evidence.measures != null && evidence.measures.areOfOneLength()))) {
            return text(column, Doubt.HASHES, "its values such as 1234e56 may be codes. ", declareIt("float64"));
        }
        if (numbers.has(ADDRESS)) {
            return text(column, Doubt.ADDRESSES, "its values may be IP addresses. ", declareIt("int64"));
        }
        if (isAmbiguous(numbers)) {
            return followOtherColumns(evidence, column);
        }
        if (numbers.has(POINT)) {
            return noticeLists(number(evidence, ColumnSpelling.POINT, column), numbers, column);
        }
        if (mayBePairs(numbers) && (prevailing & POINT) != 0) {
            return text(
                    column,
                    Doubt.PAIRS,
                    "other columns have decimal points, so its values such as 12,10 may be pairs. ",
                    declareIt("float64"));
        }
        if (numbers.has(COMMA) && numbers.has(MAY_HAVE_DECIMAL_COMMA)) {
            return number(evidence, ColumnSpelling.COMMA, column);
        }
        if (numbers.has(COMMA)) {
            String marks =
                    numbers.has(NO_COMMA) ? "points. If those mark thousands" : "commas. If those are decimal marks";
            return text(column, Doubt.DECIMAL_MARK, "its values hold " + marks + ", say ", DECIMAL_COMMA);
        }
        return text(
                column,
                Doubt.DECIMAL_MARK,
                "no one decimal mark (",
                Remedies.DECIMAL,
                ") and type (",
                Remedies.TYPE,
                ") fit all its numbers exactly.");
    }

    private ColumnFormat followOtherColumns(TypeEvidence evidence, String column) {
        TypeEvidence.Family numbers = evidence.numbers;
        if (prevailing == POINT) {
            return groupsAssumed(
                    noticeLists(number(evidence, ColumnSpelling.POINT, column), numbers, column), numbers, column);
        }
        if (prevailing == COMMA && numbers.has(MAY_HAVE_DECIMAL_COMMA)) {
            return groupsAssumed(number(evidence, ColumnSpelling.COMMA, column), numbers, column);
        }
        if (!numbers.has(NO_COMMA)) {
            return text(
                    column,
                    Doubt.DECIMAL_MARK,
                    "a comma as in 1,234 may mark thousands or decimals. Name the decimal mark with ",
                    Remedies.DECIMAL,
                    ".");
        }
        return pointAssumed(number(evidence, ColumnSpelling.POINT, column), column);
    }

    /** Chooses the convention for a declared type. With no evidence it takes no groups, so that a misread is an error. */
    public ColumnFormat declare(Type type, TypeEvidence.Family numbers, String column) {
        boolean ambiguous = isAmbiguous(numbers) && !commas;
        boolean settlesIt = numbers.members > 0 && numbers.has(POINT) != numbers.has(COMMA);
        int convention = settlesIt ? numbers.traits & (POINT | COMMA) : prevailing;
        ColumnSpelling spelling;
        if (allowed == COMMA || (!commas && (convention & POINT) == 0)) {
            spelling = ColumnSpelling.COMMA;
        } else if ((convention & COMMA) == 0 || (commas && (convention & POINT) != 0)) {
            spelling = ColumnSpelling.POINT;
        } else {
            spelling = semicolons && !ambiguous
                    ? ColumnSpelling.COMMA_WITHOUT_GROUPS
                    : ColumnSpelling.POINT_WITHOUT_GROUPS;
        }
        // With no mark in sight, only the rest of the column can show whether its fractions would be read as thousands.
        boolean mayBeMisled = spelling == ColumnSpelling.COMMA && allowed != COMMA && !settlesIt && !type.isInteger();
        ColumnFormat format = new ColumnFormat(type, spelling, Basis.DECLARED).tentativeIf(ambiguous || mayBeMisled);
        if (ambiguous && !type.isInteger()) {
            format = groupsAssumed(format, numbers, column);
        }
        return spelling == ColumnSpelling.POINT_WITHOUT_GROUPS ? pointAssumed(format, column) : format;
    }

    private static ColumnFormat number(TypeEvidence evidence, ColumnSpelling spelling, String column) {
        TypeEvidence.Family numbers = evidence.numbers;
        int asInteger = spelling == ColumnSpelling.POINT ? POINT_INTEGER : COMMA_INTEGER;
        int asFloat = spelling == ColumnSpelling.POINT ? POINT_FLOAT : COMMA_FLOAT;
        int required = (numbers.has(POINT) && numbers.has(COMMA) ? numbers.traits & EITHER_WAY : 0)
                | (numbers.has(NATURAL) ? numbers.traits & NO_CODE : 0)
                | (spelling == ColumnSpelling.COMMA ? MAY_HAVE_DECIMAL_COMMA : 0);
        if (numbers.has(asInteger)) {
            return fitting(Type.INT64, spelling, required | asInteger);
        }
        if (evidence.measures != null && !numbers.has(NO_EXCESS_DIGITS)) {
            DigitTally digits =
                    spelling == ColumnSpelling.POINT ? evidence.measures.underPoint : evidence.measures.underComma;
            return digits.type().equals(Type.STRING)
                    ? text(column, Doubt.EXCESS_DIGITS, DigitTally.WHY_TEXT)
                    : fitting(digits.type(), spelling, required | asFloat);
        }
        if (!numbers.has(SAFE)) {
            // A longer fraction further down would make it a decimal.
            return text(
                            column,
                            Doubt.ROUNDED_INTEGERS,
                            "it has fractions and integers that a float would round. ",
                            declareIt("a decimal or float64"))
                    .tentativeIf(true);
        }
        return fitting(Type.FLOAT64, spelling, required | asFloat | UNROUNDED);
    }

    private static ColumnFormat fitting(Type type, ColumnSpelling spelling, int required) {
        return new ColumnFormat(type, spelling, required, Basis.FITS, Doubt.NONE, Diagnostic.NONE, false);
    }

    /** Amounts soon show a group that starts with zero, and the items of a list are about as long as each other. */
    private ColumnFormat noticeLists(ColumnFormat format, TypeEvidence.Family numbers, String column) {
        boolean looksLikeLists =
                numbers.has(LIST) && !numbers.has(NO_COMMA) && (numbers.has(EVEN_ITEMS) || !numbers.has(NO_LONG_LIST));
        return looksLikeLists && allowed != POINT && !format.isText()
                ? format.withDoubt(
                        Doubt.LISTS,
                        Diagnostic.of(
                                "Column " + column
                                        + " is read as integers with commas between thousands. If 101,102 there is a list,"
                                        + " declare it with ",
                                Remedies.TYPE,
                                " as string; if not, say ",
                                Remedy.of("grouping").with(",", "','")))
                : format;
    }

    /** Notices a mark that is taken for thousands only because of other columns, which may come from another program. */
    private ColumnFormat groupsAssumed(ColumnFormat format, TypeEvidence.Family numbers, String column) {
        if (format.spelling() == ColumnSpelling.COMMA && numbers.has(COMMA_INTEGER)) {
            return format.withDoubt(Doubt.GROUPS_ASSUMED, thousands(column, '.', "commas"));
        }
        boolean commaIsInDoubt = numbers.has(POINT_INTEGER) && numbers.has(MAY_HAVE_DECIMAL_COMMA);
        return format.spelling() == ColumnSpelling.POINT && commaIsInDoubt && format.doubt() == Doubt.NONE
                ? format.withDoubt(Doubt.GROUPS_ASSUMED, thousands(column, ',', "points"))
                : format;
    }

    private static Diagnostic thousands(String column, char mark, String ofOthers) {
        return Diagnostic.of(
                "Column " + column + " is read with 1" + mark + "234 as 1234, since other columns have decimal "
                        + ofOthers + ". If it holds fractions, say ",
                Remedies.DECIMAL.with(mark, "'" + mark + "'"));
    }

    private ColumnFormat pointAssumed(ColumnFormat format, String column) {
        Diagnostic words = Diagnostic.of(
                "Column " + column + " is read with a decimal point. If 1.234 there means 1234, say ", DECIMAL_COMMA);
        return semicolons && !format.isText() ? format.withDoubt(Doubt.POINT_ASSUMED, words) : format;
    }

    private static Diagnostic declareIt(String type) {
        return Diagnostic.of("To have numbers, declare it with ", Remedies.TYPE, " as " + type + ".");
    }

    private static ColumnFormat text(String column, Doubt doubt, Object... reason) {
        return ColumnFormat.text(Basis.TEXT, doubt, "Column " + column + " is text, because ", Diagnostic.of(reason));
    }
}

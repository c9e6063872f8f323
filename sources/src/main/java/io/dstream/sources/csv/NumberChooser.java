package io.dstream.sources.csv;

import static io.dstream.sources.csv.NumberSpellings.ADDRESS;
import static io.dstream.sources.csv.NumberSpellings.COMMA;
import static io.dstream.sources.csv.NumberSpellings.COMMA_FLOAT;
import static io.dstream.sources.csv.NumberSpellings.COMMA_INTEGER;
import static io.dstream.sources.csv.NumberSpellings.EITHER_WAY;
import static io.dstream.sources.csv.NumberSpellings.MAY_HAVE_DECIMAL_COMMA;
import static io.dstream.sources.csv.NumberSpellings.NATURAL;
import static io.dstream.sources.csv.NumberSpellings.NOT_COARSENED;
import static io.dstream.sources.csv.NumberSpellings.NO_COMMA;
import static io.dstream.sources.csv.NumberSpellings.NO_EXCESS_DIGITS;
import static io.dstream.sources.csv.NumberSpellings.NO_PLUS;
import static io.dstream.sources.csv.NumberSpellings.POINT;
import static io.dstream.sources.csv.NumberSpellings.POINT_FLOAT;
import static io.dstream.sources.csv.NumberSpellings.POINT_INTEGER;

import io.dstream.Type;
import io.dstream.sources.csv.Reading.Basis;
import io.dstream.sources.csv.Reading.Doubt;
import java.util.List;

/** Chooses the type and the decimal mark of columns of numbers. */
final class NumberChooser {
    private final int allowed;
    private final boolean semicolons;
    private final boolean commas;

    /** The convention of those columns that fit only one, or both conventions if they disagree or there are none. */
    private final int prevailing;

    NumberChooser(CsvColumns columns, List<Evidence> evidence) {
        allowed = NumberSpellings.allowedBy(columns.options);
        semicolons = columns.anySeparatedBy(';');
        commas = columns.anySeparatedBy(',');
        int votes = 0;
        for (Evidence column : evidence) {
            if (column.isAll(column.numbers)
                    && !column.numbers.has(ADDRESS)
                    && column.numbers.has(POINT) != column.numbers.has(COMMA)) {
                votes |= column.numbers.has(POINT) ? POINT : COMMA;
            }
        }
        prevailing = votes == 0 ? allowed : votes;
    }

    /** Tells whether numbers read differently under the two conventions, so that they follow the other columns. */
    static boolean isAmbiguous(Evidence.Family numbers) {
        return numbers.members > 0 && numbers.has(POINT) && numbers.has(COMMA) && !numbers.has(EITHER_WAY);
    }

    /** Chooses for a column of nothing but numbers. */
    Reading infer(Evidence.Family numbers, String column) {
        boolean both = numbers.has(POINT) && numbers.has(COMMA);
        boolean plainIntegers = numbers.has(EITHER_WAY) && numbers.has(POINT_INTEGER);
        return choose(numbers, column)
                .tentativeIf(hasOnlyCodes(numbers) || numbers.has(ADDRESS) || (both && !plainIntegers));
    }

    private static boolean hasOnlyCodes(Evidence.Family numbers) {
        return numbers.has(NATURAL) && !numbers.has(NO_PLUS);
    }

    private Reading choose(Evidence.Family numbers, String column) {
        if (hasOnlyCodes(numbers)) {
            return text(column, Doubt.CODES, "its integers with a plus sign may be codes. " + declareIt("int64"));
        }
        if (numbers.has(ADDRESS)) {
            return text(column, Doubt.ADDRESSES, "its values may be IP addresses. " + declareIt("int64"));
        }
        if (!numbers.has(NOT_COARSENED)) {
            return text(
                    column,
                    Doubt.COARSENED,
                    "it has large fractions with more digits than a float keeps. "
                            + declareIt("a decimal, such as decimal(38,18), or as float64 to round them"));
        }
        if (isAmbiguous(numbers)) {
            return followOtherColumns(numbers, column);
        }
        if (numbers.has(POINT)) {
            return noticeRounding(number(numbers, Spelling.POINT), numbers, column);
        }
        if (numbers.has(COMMA) && numbers.has(MAY_HAVE_DECIMAL_COMMA)) {
            return noticeRounding(number(numbers, Spelling.COMMA), numbers, column);
        }
        if (numbers.has(COMMA)) {
            String marks =
                    numbers.has(NO_COMMA) ? "points. If those mark thousands" : "commas. If those are decimal marks";
            return text(column, Doubt.DECIMAL_MARK, "its values hold " + marks + ", say --decimal ,");
        }
        return numbers.has(NO_COMMA) && !semicolons
                ? text(
                        column,
                        Doubt.ROUNDED_INTEGERS,
                        "it has fractions and integers that a float would round. " + declareIt("float64"))
                : text(
                        column,
                        Doubt.DECIMAL_MARK,
                        "no one decimal mark (--decimal) and type (--type) fit all its numbers exactly.");
    }

    private Reading followOtherColumns(Evidence.Family numbers, String column) {
        if (prevailing == POINT) {
            return number(numbers, Spelling.POINT);
        }
        if (prevailing == COMMA && numbers.has(MAY_HAVE_DECIMAL_COMMA)) {
            return number(numbers, Spelling.COMMA);
        }
        if (!numbers.has(NO_COMMA)) {
            return text(
                    column,
                    Doubt.DECIMAL_MARK,
                    "a comma as in 1,234 may mark thousands or decimals. Name the decimal mark with --decimal.");
        }
        return pointAssumed(number(numbers, Spelling.POINT), column);
    }

    /** Chooses the convention for a declared type. With no evidence it takes no groups, so that a misread is an error. */
    Reading declare(Type type, Evidence.Family numbers, String column) {
        boolean ambiguous = isAmbiguous(numbers) && !commas;
        boolean settlesIt = numbers.members > 0 && numbers.has(POINT) != numbers.has(COMMA);
        int convention = settlesIt ? numbers.traits & (POINT | COMMA) : prevailing;
        Spelling spelling;
        if (allowed == COMMA || (!commas && (convention & POINT) == 0)) {
            spelling = Spelling.COMMA;
        } else if ((convention & COMMA) == 0 || (commas && (convention & POINT) != 0)) {
            spelling = Spelling.POINT;
        } else {
            spelling = semicolons && !ambiguous ? Spelling.COMMA_WITHOUT_GROUPS : Spelling.POINT_WITHOUT_GROUPS;
        }
        Reading reading = new Reading(type, spelling, Basis.DECLARED).tentativeIf(ambiguous);
        return spelling == Spelling.POINT_WITHOUT_GROUPS ? pointAssumed(reading, column) : reading;
    }

    private static Reading number(Evidence.Family numbers, Spelling spelling) {
        int asInteger = spelling == Spelling.POINT ? POINT_INTEGER : COMMA_INTEGER;
        int asFloat = spelling == Spelling.POINT ? POINT_FLOAT : COMMA_FLOAT;
        boolean integer = numbers.has(asInteger);
        int required = (integer ? asInteger : asFloat)
                | NOT_COARSENED
                | (numbers.traits & NO_EXCESS_DIGITS)
                | (numbers.has(POINT) && numbers.has(COMMA) ? numbers.traits & EITHER_WAY : 0)
                | (numbers.has(NATURAL) ? NO_PLUS : 0)
                | (spelling == Spelling.COMMA ? MAY_HAVE_DECIMAL_COMMA : 0);
        return new Reading(integer ? Type.INT64 : Type.FLOAT64, spelling, required, Basis.FITS, Doubt.NONE, "", false);
    }

    private static Reading noticeRounding(Reading reading, Evidence.Family numbers, String column) {
        if (numbers.has(NO_EXCESS_DIGITS)) {
            return reading;
        }
        return reading.withDoubt(
                Doubt.EXCESS_DIGITS,
                "Column " + column + " is float64, which rounds its fractions to about 16 digits."
                        + " To keep them all, declare it with --type as a decimal, such as decimal(38,18).");
    }

    private Reading pointAssumed(Reading reading, String column) {
        String words = "Column " + column + " is read with a decimal point. If 1.234 there means 1234, say --decimal ,";
        return semicolons ? reading.withDoubt(Doubt.POINT_ASSUMED, words) : reading;
    }

    private static String declareIt(String type) {
        return "To have numbers, declare it with --type as " + type + ".";
    }

    private static Reading text(String column, Doubt doubt, String reason) {
        return Reading.text(Basis.TEXT, doubt, "Column " + column + " is text, because " + reason);
    }
}

package io.dstream.sources.csv.internal.value;

import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;

/**
 * Tells in which ways a cell is a number. The traits of a column are those that all its values share. Not for use by
 * two threads.
 */
public final class NumberSpellings {
    public static final int POINT_INTEGER = 1;
    public static final int POINT_FLOAT = 1 << 1;
    public static final int COMMA_INTEGER = 1 << 2;
    public static final int COMMA_FLOAT = 1 << 3;
    /** It has the same value under both conventions. */
    public static final int EITHER_WAY = 1 << 4;

    public static final int NO_COMMA = 1 << 5;
    /** It is not an integer with a plus sign, which may be a dialling code. */
    public static final int NO_PLUS = 1 << 6;
    /** It is an integer that is not negative. One that is neither shows that the column holds no codes. */
    public static final int NATURAL = 1 << 7;
    /** It is not from a file whose separator is the comma, where a decimal comma is never assumed. */
    public static final int MAY_HAVE_DECIMAL_COMMA = 1 << 8;
    /** It is as much an IPv4 address as an integer grouped by points. */
    public static final int ADDRESS = 1 << 9;
    /** It is not a fraction with digits that a double would lose. */
    public static final int NO_EXCESS_DIGITS = 1 << 10;
    /** It is not an integer that a double may round. */
    public static final int SAFE = 1 << 11;
    /** It is not spelt like the hash {@code 1234e56}. */
    public static final int NO_HASH = 1 << 12;
    /** It has no mark, or could as well be a list of integers with commas between them. */
    public static final int LIST = 1 << 13;
    /** It has no comma, or three digits in each item of such a list. */
    public static final int EVEN_ITEMS = 1 << 14;
    /** It is not a list of three or more such items. */
    public static final int NO_LONG_LIST = 1 << 15;

    /** It is not spelt like {@code 82695e3}, which may be a hash too, but is also how some programs shorten integers. */
    public static final int NO_SHORTHAND = 1 << 16;

    public static final int UNROUNDED = NO_EXCESS_DIGITS | SAFE;
    public static final int NO_CODE = NO_PLUS | NO_HASH | NO_SHORTHAND;

    private static final int OF_ONE_ITEM = NO_COMMA | EVEN_ITEMS | NO_LONG_LIST;
    private static final int GROUP_LENGTH = 3;

    public static final int POINT = POINT_INTEGER | POINT_FLOAT;
    public static final int COMMA = COMMA_INTEGER | COMMA_FLOAT;

    public static final int ONLY_OF_INTEGERS = POINT_INTEGER | COMMA_INTEGER | NATURAL;
    public static final int NOT_A_NUMBER = 0;

    private static final int SHORTEST_PHONE_NUMBER = 7;
    private static final int OCTETS = 4;
    private static final int LARGEST_OCTET = 255;

    private final NumberParser point;
    private final NumberParser comma;
    private final int allowed;
    private long integer;
    private double real;

    public NumberSpellings(CsvOptions options) {
        point = parser(ColumnSpelling.POINT, options);
        comma = parser(ColumnSpelling.COMMA, options);
        allowed = allowedBy(options);
    }

    /** Returns the conventions that the options leave. */
    public static int allowedBy(CsvOptions options) {
        if (options.decimal == ',' || ".".equals(options.grouping)) {
            return COMMA;
        }
        return options.decimal == '.' || ",".equals(options.grouping) ? POINT : POINT | COMMA;
    }

    public static NumberParser parser(ColumnSpelling spelling, CsvOptions options) {
        char mark = spelling.hasDecimalComma() ? ',' : '.';
        if (options.grouping != null) {
            return new NumberParser(mark, options.grouping);
        }
        if (spelling != ColumnSpelling.POINT && spelling != ColumnSpelling.COMMA) {
            return new NumberParser(mark);
        }
        // Not the plain space: digits in such groups are as often a telephone or account number.
        return new NumberParser(mark, mark == ',' ? "." : ",", "\u00A0", "\u202F", "'", "\u2019");
    }

    /** Returns the traits of a cell, trying only the conventions that the wanted traits involve. */
    public int traits(CsvCell cell, int wanted, CsvDialect dialect) {
        int tried = allowed & ((wanted & EITHER_WAY) != 0 ? POINT | COMMA : wanted);
        boolean commaSeparated = rulesOutDecimalComma(dialect);
        boolean hasComma = has(cell, ',');
        boolean hasPoint = has(cell, '.');
        int traits = (tried & POINT) != 0 ? under(point, cell, wanted, POINT_INTEGER, POINT_FLOAT) : NOT_A_NUMBER;
        if (traits != NOT_A_NUMBER && !hasComma && !hasPoint) {
            traits |= ((traits & POINT) << 2) | EITHER_WAY;
        } else if ((tried & COMMA) != 0 && !(commaSeparated && hasPoint && traits != NOT_A_NUMBER)) {
            traits |= under(comma, cell, wanted, COMMA_INTEGER, COMMA_FLOAT);
        }
        if (traits == NOT_A_NUMBER) {
            return traits;
        }
        return (traits & (allowed | ~(POINT | COMMA)))
                | (hasComma ? listTraits(cell, traits, dialect) : OF_ONE_ITEM | (hasPoint ? 0 : LIST))
                | (hasPoint && (traits & COMMA_INTEGER) != 0 && isAddress(integer) ? ADDRESS : 0)
                | (commaSeparated ? 0 : MAY_HAVE_DECIMAL_COMMA);
    }

    private static int listTraits(CsvCell cell, int traits, CsvDialect dialect) {
        // Semicolons are what people with decimal commas separate by.
        if (dialect.isSeparatedBy(';') && (traits & POINT_INTEGER) == 0) {
            return NO_LONG_LIST;
        }
        int items = 0;
        boolean even = true;
        for (int start = cell.start; start <= cell.end; items++) {
            int end = start;
            while (end < cell.end && Words.isDigit(cell.bytes[end])) {
                end++;
            }
            if (end == start
                    || (end < cell.end && cell.bytes[end] != ',')
                    || (end - start > 1 && cell.bytes[start] == '0')) {
                return NO_LONG_LIST;
            }
            even &= end - start == GROUP_LENGTH;
            start = end + 1;
        }
        return LIST | (even ? EVEN_ITEMS : 0) | (even && items > 2 ? 0 : NO_LONG_LIST);
    }

    /** Counts the digits of a cell under each convention that makes it a number. */
    public void measure(CsvCell cell, NumberMeasures measures) {
        measures.addLength(cell.end - cell.start);
        if (point.parse(cell.bytes, cell.start, cell.end)) {
            measures.underPoint.add(point);
        }
        if (comma.parse(cell.bytes, cell.start, cell.end)) {
            measures.underComma.add(comma);
        }
    }

    private static boolean isAddress(long grouped) {
        int groups = 0;
        for (long rest = grouped; rest > 0; rest /= 1000) {
            // An address has no leading zeros, so 2.000.000.000 is a number.
            if (rest % 1000 > LARGEST_OCTET || (rest >= 1000 && rest % 1000 < 100)) {
                return false;
            }
            groups++;
        }
        return groups == OCTETS;
    }

    /** Returns the traits of a number such as 7. */
    public int traitsOfSmallNatural(CsvDialect dialect) {
        return allowed
                | EITHER_WAY
                | OF_ONE_ITEM
                | LIST
                | NO_CODE
                | UNROUNDED
                | NATURAL
                | (rulesOutDecimalComma(dialect) ? 0 : MAY_HAVE_DECIMAL_COMMA);
    }

    private boolean rulesOutDecimalComma(CsvDialect dialect) {
        return dialect.isSeparatedBy(',') && allowed != COMMA;
    }

    /** Returns the parser of a convention, which holds the latest value if that convention was the one wanted. */
    public NumberParser parserOf(ColumnSpelling spelling) {
        return spelling.hasDecimalComma() ? comma : point;
    }

    /** Returns the latest value, if it had an integer trait under the one convention wanted. */
    public long integer() {
        return integer;
    }

    /** Returns the latest value, if it had a float trait under the one convention wanted. */
    public double real() {
        return real;
    }

    /** Text that a number would damage is no number. */
    private int under(NumberParser parser, CsvCell cell, int wanted, int asInteger, int asFloat) {
        if (!parser.parse(cell.bytes, cell.start, cell.end) || parser.looksLikeCode()) {
            return NOT_A_NUMBER;
        }
        if (!parser.isWrittenAsInteger()) {
            real = parser.toDouble();
            if (parser.isLostIn(real)) {
                return NOT_A_NUMBER;
            }
            boolean isUnrounded = (wanted & (EITHER_WAY | NO_EXCESS_DIGITS)) != 0 && !parser.hasDigitsBeyond(real);
            return asFloat
                    | NO_PLUS
                    | SAFE
                    | (isUnrounded ? NO_EXCESS_DIGITS : 0)
                    | (parser.hasBareExponent() ? NATURAL : 0)
                    | hashTraits(parser);
        }
        if (!parser.fitsLong(false) || (parser.hasPlusSign() && parser.wholeDigits() >= SHORTEST_PHONE_NUMBER)) {
            return NOT_A_NUMBER;
        }
        integer = parser.toLong();
        real = Math.copySign((double) integer, parser.hasMinusSign() ? -1 : 1);
        return asInteger
                | asFloat
                | NO_EXCESS_DIGITS
                | NO_HASH
                | NO_SHORTHAND
                | (Doubles.isSafe(integer) ? SAFE : 0)
                | (parser.hasPlusSign() ? 0 : NO_PLUS)
                | (integer < 0 ? 0 : NATURAL);
    }

    private static int hashTraits(NumberParser parser) {
        if (!parser.hasBareExponent() || parser.wholeDigits() == 1) {
            return NO_HASH | NO_SHORTHAND;
        }
        return -parser.places() >= GROUP_LENGTH && parser.fitsLong(false) ? NO_HASH : 0;
    }

    private static boolean has(CsvCell cell, char character) {
        return Words.indexOf(cell.bytes, cell.start, cell.end, (byte) character) < cell.end;
    }
}

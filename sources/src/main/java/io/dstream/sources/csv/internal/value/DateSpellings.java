package io.dstream.sources.csv.internal.value;

import io.dstream.TickUnit;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.text.TimeParser;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.internal.infer.DateTraits;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates as people write them, with any clock reading after them, and tells in which ways a cell is one. The traits
 * of a column are those that all its values share. Not for use by two threads.
 */
public final class DateSpellings {
    // The lowest byte holds the DateTraits.
    public static final int DAY_FIRST = 1 << 8;
    public static final int MONTH_FIRST = 1 << 9;
    /** It is the same date in both orders. */
    public static final int EITHER_WAY = 1 << 10;

    public static final int FITS_PATTERN = 1 << 11;
    /** It is shaped like a date, if only one with a two-digit year. */
    static final int SHAPED = 1 << 12;

    public static final int NOT_A_DATE = 0;

    private static final String[] MONTHS =
            "january february march april may june july august september october november december".split(" ", -1);
    private static final int NAME = -1;
    private static final int MIN_LENGTH = 6;

    /** Holds the latest value that was read. */
    public final TimeParser time = new TimeParser();

    // The three parts of the latest date as written, and the digits of each, or NAME for the name of a month.
    private final int[] parts = new int[3];
    private final int[] digits = new int[3];
    private int position;

    /** Tells whether a cell is a time in a spelling, and leaves it in {@link #time}. */
    public boolean parse(CsvCell cell, ColumnSpelling spelling, @Nullable DatePattern pattern) {
        if (spelling == ColumnSpelling.PATTERN) {
            return pattern != null && fits(pattern, cell);
        }
        if (time.parseIso(cell.bytes, cell.start, cell.end)) {
            return true;
        }
        return split(cell)
                && hasFullYear()
                && (spelling != ColumnSpelling.PLAIN || hasOneOrder())
                && setDate(spelling == ColumnSpelling.MONTH_FIRST)
                && time.parseClock(cell.bytes, position, cell.end);
    }

    public int traits(CsvCell cell, @Nullable DatePattern pattern) {
        int traits = traitsWithoutPattern(cell);
        if (pattern != null && fits(pattern, cell)) {
            return (traits & (DAY_FIRST | MONTH_FIRST | EITHER_WAY)) | FITS_PATTERN | SHAPED | types();
        }
        return traits;
    }

    private boolean fits(DatePattern pattern, CsvCell cell) {
        return cell.hasDoubledQuotes()
                ? pattern.parse(cell.text(), time)
                : pattern.parse(cell.bytes, cell.start, cell.end, time);
    }

    private int traitsWithoutPattern(CsvCell cell) {
        if (time.parseIso(cell.bytes, cell.start, cell.end)) {
            return DAY_FIRST | MONTH_FIRST | EITHER_WAY | SHAPED | types();
        }
        if (!split(cell)) {
            return NOT_A_DATE;
        }
        int orders = (setDate(false) ? DAY_FIRST : 0) | (setDate(true) ? MONTH_FIRST : 0);
        if (orders == 0 || !time.parseClock(cell.bytes, position, cell.end)) {
            return NOT_A_DATE;
        }
        return hasFullYear() ? orders | (hasOneOrder() ? EITHER_WAY : 0) | SHAPED | types() : SHAPED;
    }

    private int types() {
        return DateTraits.of(time, !time.hasOffset() && TickUnit.MICROS.holds(time.epochSecond(), time.nanos()));
    }

    private boolean isYearFirst() {
        return digits[0] == 4;
    }

    private boolean hasFullYear() {
        return isYearFirst() || digits[2] == 4;
    }

    private boolean hasOneOrder() {
        return isYearFirst() || digits[0] == NAME || digits[1] == NAME || parts[0] == parts[1];
    }

    private boolean setDate(boolean monthFirst) {
        if (isYearFirst()) {
            return time.setDate(parts[0], parts[1], parts[2]);
        }
        int month = digits[0] == NAME || (monthFirst && digits[1] != NAME) ? 0 : 1;
        return time.setDate(parts[2], parts[month], parts[1 - month]);
    }

    /** Finds three parts with the same mark between them, or spaces around the name of a month. */
    private boolean split(CsvCell cell) {
        position = cell.start;
        if (cell.end - cell.start < MIN_LENGTH || !readPart(0, cell)) {
            return false;
        }
        int firstMark = readMark(cell);
        if (firstMark == 0 || !readPart(1, cell)) {
            return false;
        }
        int secondMark = readMark(cell);
        if (secondMark == 0 || !readPart(2, cell)) {
            return false;
        }
        int names = (digits[0] == NAME ? 1 : 0) + (digits[1] == NAME ? 1 : 0);
        boolean marksFit = names == 1 || (names == 0 && firstMark == secondMark && firstMark != ' ');
        boolean lengthsFit =
                isYearFirst() ? digits[2] == 1 || digits[2] == 2 : digits[0] <= 2 && (digits[2] == 2 || digits[2] == 4);
        return marksFit && lengthsFit && digits[1] <= 2;
    }

    private int readMark(CsvCell cell) {
        int mark = position < cell.end ? cell.bytes[position++] : 0;
        if ((mark == ',' || mark == '.') && position < cell.end && cell.bytes[position] == ' ') {
            position++;
            return mark == '.' ? '.' : ' ';
        }
        return mark == '/' || mark == '.' || mark == '-' || mark == ' ' ? mark : 0;
    }

    private boolean readPart(int part, CsvCell cell) {
        int start = position;
        parts[part] = 0;
        while (position < cell.end && position - start <= 4 && Words.isDigit(cell.bytes[position])) {
            parts[part] = parts[part] * 10 + (cell.bytes[position++] - '0');
        }
        digits[part] = position - start;
        if (position > start) {
            return true;
        }
        digits[part] = NAME;
        for (int month = 0; month < MONTHS.length; month++) {
            int length = commonLength(MONTHS[month], cell);
            if (length == 3 || length == MONTHS[month].length() || (length == 4 && month == 8)) {
                parts[part] = month + 1;
                position += length;
                return true;
            }
        }
        return false;
    }

    private int commonLength(String name, CsvCell cell) {
        int length = 0;
        while (length < name.length()
                && position + length < cell.end
                && (cell.bytes[position + length] | 0x20) == name.charAt(length)) {
            length++;
        }
        return length;
    }
}

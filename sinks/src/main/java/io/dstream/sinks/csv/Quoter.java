package io.dstream.sinks.csv;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;
import java.nio.charset.StandardCharsets;

/** Puts quotes around the values of a column that would not read back without. One for each column and worker. */
final class Quoter {
    static final String COMMON_SEPARATORS = ",;\t|";

    private static final boolean[] ANY_SEPARATOR = specialBytes(COMMON_SEPARATORS);
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** The bytes that call for quotes wherever they stand. */
    private final boolean[] special;

    private final boolean guardsFormulas;
    private final StringColumnBuffer quoted = new StringColumnBuffer();

    private final boolean standsAlone;
    private boolean previousHeldSeparator;

    /** Takes whether the column is text that has the file to itself. */
    Quoter(boolean[] special, boolean guardsFormulas, boolean standsAlone) {
        this.special = special;
        this.guardsFormulas = guardsFormulas;
        this.standsAlone = standsAlone;
    }

    /** Tells whether a value holds anything that a reader may take for the separator. */
    static boolean holdsSeparator(StringColumn values, int row) {
        return !values.isNull(row) && holdsAny(ANY_SEPARATOR, values.bytes(), values.start(row), values.end(row));
    }

    /** Says what {@link #holdsSeparator} did of the row before the next. */
    void continueAfter(boolean heldSeparator) {
        previousHeldSeparator = heldSeparator;
    }

    /** Returns a table of the quote, the line ends and the bytes of some separators. */
    static boolean[] specialBytes(String separators) {
        boolean[] special = new boolean[1 << Byte.SIZE];
        for (byte value : ("\"\r\n" + separators).getBytes(StandardCharsets.UTF_8)) {
            special[value & 0xFF] = true;
        }
        return special;
    }

    /** Returns the fields for a column, in which a null is empty. */
    StringColumn apply(StringColumn values) {
        quoted.clear();
        byte[] bytes = values.bytes();
        for (int row = 0; row < values.size(); row++) {
            int start = values.start(row);
            int end = values.end(row);
            boolean wouldSplit = standsAlone && continuesSeparators(values, row);
            if (values.isNull(row)) {
                quoted.append(bytes, start, start);
            } else if (wouldSplit || needsQuotes(bytes, start, end) || startsFormula(bytes, start, end)) {
                appendQuoted(bytes, start, end);
            } else {
                quoted.append(bytes, start, end);
            }
        }
        return quoted.column();
    }

    /** In a lone column, two such rows running would pass for a header and its first row, below a title. */
    private boolean continuesSeparators(StringColumn values, int row) {
        boolean previous = previousHeldSeparator;
        previousHeldSeparator = holdsSeparator(values, row);
        return previous && previousHeldSeparator;
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        if (start == end
                || isPadding(bytes[start])
                || isPadding(bytes[end - 1])
                || startsLikeAMark(bytes, start, end)) {
            return true;
        }
        return holdsAny(special, bytes, start, end);
    }

    private static boolean holdsAny(boolean[] wanted, byte[] bytes, int start, int end) {
        boolean found = false;
        for (int position = start; position < end; position++) {
            found |= wanted[bytes[position] & 0xFF];
        }
        return found;
    }

    private static boolean isPadding(byte value) {
        return value == ' ' || value == '\t';
    }

    private static boolean startsLikeAMark(byte[] bytes, int start, int end) {
        return bytes[start] == (byte) 0xEF && end - start >= 3 && bytes[start + 1] == (byte) 0xBB;
    }

    private boolean startsFormula(byte[] bytes, int start, int end) {
        int first = start;
        while (guardsFormulas && first < end && (bytes[first] == ' ' || bytes[first] == '\n')) {
            first++;
        }
        return guardsFormulas && first < end && FORMULA_STARTS.indexOf(bytes[first]) >= 0;
    }

    private void appendQuoted(byte[] bytes, int start, int end) {
        int quotes = 0;
        for (int at = Words.indexOf(bytes, start, end, (byte) '"'); at < end; quotes++) {
            at = Words.indexOf(bytes, at + 1, end, (byte) '"');
        }
        byte[] out = quoted.reserve((long) end - start + quotes + 3 + Words.COPY_ROOM);
        int position = quoted.position();
        out[position++] = '"';
        if (startsFormula(bytes, start, end)) {
            out[position++] = '\'';
        }
        for (int index = start; index < end; index++) {
            out[position++] = bytes[index];
            if (bytes[index] == '"') {
                out[position++] = '"';
            }
        }
        out[position] = '"';
        quoted.finishRow(position + 1);
    }
}

package io.dstream.sinks.csv;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;
import java.nio.charset.StandardCharsets;

/** Puts quotes around the values of a column that would not read back without. One for each column and worker. */
final class Quoter {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** The bytes that call for quotes wherever they stand. */
    private final boolean[] special;

    private final boolean guardsFormulas;
    private final StringColumnBuffer quoted = new StringColumnBuffer();

    Quoter(boolean[] special, boolean guardsFormulas) {
        this.special = special;
        this.guardsFormulas = guardsFormulas;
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
            if (values.isNull(row)) {
                quoted.append(bytes, start, start);
            } else if (needsQuotes(bytes, start, end) || startsFormula(bytes, start, end)) {
                appendQuoted(bytes, start, end);
            } else {
                quoted.append(bytes, start, end);
            }
        }
        return quoted.column();
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        if (start == end
                || isPadding(bytes[start])
                || isPadding(bytes[end - 1])
                || startsLikeAMark(bytes, start, end)) {
            return true;
        }
        boolean found = false;
        for (int position = start; position < end; position++) {
            found |= special[bytes[position] & 0xFF];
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

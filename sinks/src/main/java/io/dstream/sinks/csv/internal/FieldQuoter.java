package io.dstream.sinks.csv.internal;

import io.dstream.StringColumn;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;

/** Writes text as fields, with quotes around what would not read back without. Immutable. */
final class FieldQuoter {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final int LONG_TEXT = 1 << 10;
    private static final long QUOTES = Words.repeat('"');
    private static final long UP_TO_LINE_ENDS = Words.repeat('\r' + 1);
    private static final long UP_TO_THE_QUOTE = Words.repeat('"' + 1);

    /** The bytes that call for quotes wherever they stand. */
    private final boolean[] special = new boolean[1 << Byte.SIZE];

    private final boolean guardsFormulas;

    /** Whether text needs no quotes if it has neither the separator nor any byte up to the quote. */
    private final boolean hasShortcut;

    private final long separatorWord;

    /** Takes the characters that a reader may split at, and whether to keep text from starting a formula. */
    FieldQuoter(String separators, boolean guardsFormulas) {
        byte[] bytes = separators.getBytes(StandardCharsets.UTF_8);
        for (byte value : bytes) {
            special[value & 0xFF] = true;
        }
        special['"'] = special['\r'] = special['\n'] = true;
        this.guardsFormulas = guardsFormulas;
        this.hasShortcut = bytes.length == 1 && !guardsFormulas;
        this.separatorWord = Words.repeat(bytes[0]);
    }

    /** Returns the most bytes that a row can take. */
    static long room(StringColumn values, int row) {
        int start = values.start(row);
        int end = values.end(row);
        long quotes = (long) end - start;
        if (end - start > LONG_TEXT) {
            quotes = 0;
            for (int at = Words.indexOf(values.bytes(), start, end, (byte) '"'); at < end; quotes++) {
                at = Words.indexOf(values.bytes(), at + 1, end, (byte) '"');
            }
        }
        return end - start + quotes + "\"'\"".length();
    }

    /** Writes each row of a range at its position, and advances that. A null is nothing. */
    void write(StringColumn values, int from, int to, byte[] out, int[] positions) {
        byte[] bytes = values.bytes();
        boolean mayHaveNulls = values.mayHaveNulls();
        for (int row = from; row < to; row++) {
            int start = values.start(row);
            int end = values.end(row);
            int position = positions[row - from];
            if (!(mayHaveNulls && values.isNull(row))) {
                positions[row - from] = copyIfPlain(bytes, start, end, out, position)
                        ? position + end - start
                        : writeCarefully(bytes, start, end, out, position);
            }
        }
    }

    /** Tests text as it copies it, a word at a time. */
    private boolean copyIfPlain(byte[] bytes, int start, int end, byte[] out, int at) {
        if (!hasShortcut || start == end || end > bytes.length - Long.BYTES) {
            return false;
        }
        for (int position = start; ; position += Long.BYTES) {
            long word = Words.read(bytes, position);
            Words.write(out, at + position - start, word);
            long found = firstBelow(word, UP_TO_THE_QUOTE) | Words.firstMatch(word, separatorWord);
            if (found != 0 || end - position <= Long.BYTES) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3) >= end;
            }
        }
    }

    /** A byte below a limit borrows from its top bit when that is subtracted. */
    private static long firstBelow(long word, long limits) {
        return (word - limits) & ~word & Words.HIGH_BITS;
    }

    private int writeCarefully(byte[] bytes, int start, int end, byte[] out, int at) {
        if (needsQuotes(bytes, start, end)) {
            return writeQuoted(bytes, start, end, out, at);
        }
        Words.copy(bytes, start, out, at, end - start);
        return at + end - start;
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        return start == end
                || isPadding(bytes[start])
                || isPadding(bytes[end - 1])
                || holdsSpecial(bytes, start, end)
                || startsFormula(bytes, start, end);
    }

    boolean holdsSpecial(byte[] bytes, int start, int end) {
        int position = start;
        while (hasShortcut && position <= end - Long.BYTES && !mayHoldSpecial(Words.read(bytes, position))) {
            position += Long.BYTES;
        }
        while (position < end && !special[bytes[position] & 0xFF]) {
            position++;
        }
        return position < end;
    }

    private boolean mayHoldSpecial(long word) {
        return (firstBelow(word, UP_TO_LINE_ENDS)
                        | Words.firstMatch(word, QUOTES)
                        | Words.firstMatch(word, separatorWord))
                != 0;
    }

    private static boolean isPadding(byte value) {
        return value == ' ' || value == '\t';
    }

    private boolean startsFormula(byte[] bytes, int start, int end) {
        int first = start;
        while (guardsFormulas && first < end && (bytes[first] == ' ' || bytes[first] == '\n')) {
            first++;
        }
        return guardsFormulas && first < end && FORMULA_STARTS.indexOf(bytes[first]) >= 0;
    }

    int writeQuoted(byte[] bytes, int start, int end, byte[] out, int at) {
        int position = at;
        out[position++] = '"';
        if (startsFormula(bytes, start, end)) {
            out[position++] = '\'';
        }
        for (int from = start; from < end; ) {
            int quote = Words.indexOf(bytes, from, end, (byte) '"');
            System.arraycopy(bytes, from, out, position, quote - from);
            position += quote - from;
            if (quote < end) {
                out[position++] = '"';
                out[position++] = '"';
            }
            from = quote + 1;
        }
        out[position] = '"';
        return position + 1;
    }
}

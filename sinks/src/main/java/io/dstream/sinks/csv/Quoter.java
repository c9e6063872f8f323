package io.dstream.sinks.csv;

import io.dstream.StringColumn;
import io.dstream.text.Words;
import java.nio.charset.StandardCharsets;

/** Writes text as fields, with quotes around what would not read back without. Immutable. */
final class Quoter {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final int LONG_TEXT = 1 << 10;
    private static final long UP_TO_THE_QUOTE = Words.repeat('"' + 1);

    /** The bytes that call for quotes wherever they stand. */
    private final boolean[] special = new boolean[1 << Byte.SIZE];

    private final boolean guardsFormulas;

    /** Whether text needs no quotes if it has neither the separator nor any byte up to the quote. */
    private final boolean hasShortcut;

    private final long separatorWord;

    /** Takes the characters that a reader may split at, and whether to keep text from starting a formula. */
    Quoter(String separators, boolean guardsFormulas) {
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
        for (int row = from; row < to; row++) {
            int start = values.start(row);
            int end = values.end(row);
            if (values.isNull(row)) {
                continue;
            }
            if (isPlain(bytes, start, end) || !needsQuotes(bytes, start, end)) {
                Words.copy(bytes, start, out, positions[row - from], end - start);
                positions[row - from] += end - start;
            } else {
                positions[row - from] = writeQuoted(bytes, start, end, out, positions[row - from]);
            }
        }
    }

    /** Tests short text eight bytes at a time. A byte below a limit borrows from its top bit when that is subtracted. */
    private boolean isPlain(byte[] bytes, int start, int end) {
        if (!hasShortcut || start == end || end > bytes.length - Long.BYTES) {
            return false;
        }
        for (int position = start; ; position += Long.BYTES) {
            long word = Words.read(bytes, position);
            long found = ((word - UP_TO_THE_QUOTE) & ~word & Words.HIGH_BITS) | Words.firstMatch(word, separatorWord);
            if (found != 0 || end - position <= Long.BYTES) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3) >= end;
            }
        }
    }

    private boolean needsQuotes(byte[] bytes, int start, int end) {
        return start == end
                || isPadding(bytes[start])
                || isPadding(bytes[end - 1])
                || holdsSpecial(bytes, start, end)
                || startsFormula(bytes, start, end);
    }

    boolean holdsSpecial(byte[] bytes, int start, int end) {
        boolean found = false;
        for (int position = start; position < end; position++) {
            found |= special[bytes[position] & 0xFF];
        }
        return found;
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
        for (int index = start; index < end; index++) {
            out[position++] = bytes[index];
            if (bytes[index] == '"') {
                out[position++] = '"';
            }
        }
        out[position] = '"';
        return position + 1;
    }
}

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

    /** The bytes that call for quotes wherever they stand. */
    private final boolean[] special = new boolean[1 << Byte.SIZE];

    private final boolean guardsFormulas;

    private final boolean hasOneSeparator;
    private final long separatorWord;

    /** Takes the characters that a reader may split at, and whether to keep text from starting a formula. */
    FieldQuoter(String separators, boolean guardsFormulas) {
        byte[] bytes = separators.getBytes(StandardCharsets.UTF_8);
        for (byte value : bytes) {
            special[value & 0xFF] = true;
        }
        special['"'] = special['\r'] = special['\n'] = true;
        this.guardsFormulas = guardsFormulas;
        this.hasOneSeparator = bytes.length == 1;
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
            if (!(mayHaveNulls && values.isNull(row))) {
                positions[row - from] =
                        writeField(bytes, values.start(row), values.end(row), out, positions[row - from]);
            }
        }
    }

    private int writeField(byte[] bytes, int start, int end, byte[] out, int at) {
        int plainEnd = hasOneSeparator ? copyWhilePlain(bytes, start, end, out, at) : start;
        if (start == end
                || isPadding(bytes[start])
                || isPadding(bytes[end - 1])
                || (plainEnd < end && holdsSpecial(bytes, plainEnd, end))
                || startsFormula(bytes, start, end)) {
            return writeQuoted(bytes, start, end, out, at);
        }
        if (plainEnd < end) {
            Words.copy(bytes, start, out, at, end - start);
        }
        return at + end - start;
    }

    /** Tests text as it copies it, a word at a time, and returns where it may stop being plain. That can be past its end. */
    private int copyWhilePlain(byte[] bytes, int start, int end, byte[] out, int at) {
        for (int position = start; ; position += Long.BYTES) {
            long word = Words.readPadded(bytes, position);
            Words.write(out, at + position - start, word);
            // A byte below a limit borrows from its top bit when that is subtracted.
            long found = ((word - UP_TO_LINE_ENDS) & ~word & Words.HIGH_BITS)
                    | Words.firstMatch(word, QUOTES)
                    | Words.firstMatch(word, separatorWord);
            if (found != 0 || end - position <= Long.BYTES) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    boolean holdsSpecial(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && !special[bytes[position] & 0xFF]) {
            position++;
        }
        return position < end;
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
        int from = start;
        for (; from < end - Long.BYTES; from += Long.BYTES) {
            position = writeDoublingQuotes(Words.read(bytes, from), out, position) + Long.BYTES;
        }
        position = writeDoublingQuotes(Words.readFirst(bytes, from, end - from), out, position) + end - from;
        out[position] = '"';
        return position + 1;
    }

    /** Writes a word, and its rest again from each quote on, a byte later. Returns the position moved on by those bytes. */
    private static int writeDoublingQuotes(long word, byte[] out, int at) {
        int position = at;
        Words.write(out, position, word);
        for (long quotes = Words.allMatches(word, QUOTES); quotes != 0; quotes &= quotes - 1) {
            int bits = Long.numberOfTrailingZeros(quotes) & -Byte.SIZE;
            position++;
            Words.write(out, position + (bits >>> 3), word >>> bits);
        }
        return position;
    }
}

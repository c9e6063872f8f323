package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;
import java.util.Arrays;

/**
 * Finds the fields of one record, a byte at a time. This is the definition of the syntax, which the faster
 * {@link RegularRecords} and {@link RecordEnds} must agree with.
 *
 * <p>A quote opens only at the start of a field, after any padding, and the next quote that is not doubled closes it.
 * Where text follows the closing quote, as in {@code "Big" Jim}, the quotes were typed as part of the text, unless they
 * show signs of being broken. A record with a broken quote ends with the line on which that quote opened.
 */
public final class RecordScanner {
    public static final int MAX_COLUMNS = 100_000;

    /** What can be wrong with the quotes of a record. */
    public enum Flaw {
        NONE,
        NEVER_CLOSED,
        CLOSED_ON_A_LATER_LINE,
        INNER_QUOTE
    }

    private final CsvDialect dialect;
    private int[] ends = new int[16];
    private int start;
    private int count;
    private int stop;
    private int next;
    private int lookedUpTo;
    private boolean isComment;
    private Flaw flaw = Flaw.NONE;

    public RecordScanner(CsvDialect dialect) {
        this.dialect = dialect;
    }

    /** Scans the record at a position, taking the end of the range for the end of the file. */
    public void scan(byte[] bytes, int recordStart, int end) {
        start = recordStart;
        count = 0;
        flaw = Flaw.NONE;
        lookedUpTo = 0;
        isComment = bytes[start] == dialect.comment;
        int position = isComment ? LineBreaks.endOf(bytes, start, end) : scanField(bytes, start, end);
        addField(position);
        while (position < end && !LineBreaks.isLineEnd(bytes[position])) {
            position = scanField(bytes, position + dialect.separatorLength, end);
            addField(position);
        }
        lookedUpTo = Math.max(lookedUpTo, position);
        stop = position;
        next = LineBreaks.after(bytes, position, end);
    }

    private int scanField(byte[] bytes, int fieldStart, int end) {
        int open = skipPadding(bytes, fieldStart, end);
        if (open == end || bytes[open] != dialect.quote) {
            return unquotedEnd(bytes, open, end);
        }
        int close = closingQuote(bytes, open + 1, end);
        if (close == end) {
            lookedUpTo = end;
            return flawed(Flaw.NEVER_CLOSED, bytes, open, end);
        }
        int fieldEnd = unquotedEnd(bytes, close + 1, end);
        if (skipPadding(bytes, close + 1, fieldEnd) == fieldEnd) {
            return fieldEnd;
        }
        lookedUpTo = fieldEnd;
        if (LineBreaks.endOf(bytes, open, close) < close) {
            return flawed(Flaw.CLOSED_ON_A_LATER_LINE, bytes, open, end);
        }
        int last = fieldEnd - 1;
        while (dialect.isPadding(bytes[last])) {
            last--;
        }
        boolean broken = bytes[last] == dialect.quote || bytes[close - 1] == '\\';
        return broken ? flawed(Flaw.INNER_QUOTE, bytes, open, end) : fieldEnd;
    }

    private int flawed(Flaw found, byte[] bytes, int open, int end) {
        flaw = found;
        return LineBreaks.endOf(bytes, open, end);
    }

    private int skipPadding(byte[] bytes, int from, int end) {
        int position = from;
        while (position < end && dialect.isPadding(bytes[position]) && !dialect.isSeparatorAt(bytes, position, end)) {
            position++;
        }
        return position;
    }

    private int unquotedEnd(byte[] bytes, int from, int end) {
        int position = from;
        while (position < end) {
            byte next = bytes[position];
            if (!dialect.mayEndField(next)) {
                position++;
            } else if (LineBreaks.isLineEnd(next) || dialect.isSeparatorAt(bytes, position, end)) {
                return position;
            } else {
                position += next == dialect.escape ? 2 : 1;
            }
        }
        return end;
    }

    /** Returns the first quote that is neither escaped nor, where there are no escapes, doubled, or else the end of the range. */
    int closingQuote(byte[] bytes, int from, int end) {
        byte quote = (byte) dialect.quote;
        if (dialect.hasEscape()) {
            int position = from;
            while (position < end && bytes[position] != quote) {
                position += bytes[position] == dialect.escape ? 2 : 1;
            }
            return Math.min(position, end);
        }
        int position = Words.indexOf(bytes, from, end, quote);
        while (position + 1 < end && bytes[position + 1] == quote) {
            position = Words.indexOf(bytes, position + 2, end, quote);
        }
        return position;
    }

    /** Past the limit on columns, fields are only counted. */
    private void addField(int end) {
        if (count <= MAX_COLUMNS) {
            if (count == ends.length) {
                ends = Arrays.copyOf(ends, 2 * count);
            }
            ends[count] = end;
        }
        count++;
    }

    public int fieldCount() {
        return count;
    }

    /** Returns where a field starts, with its padding and quotes. */
    public int fieldStart(int field) {
        return field == 0 ? start : ends[field - 1] + dialect.separatorLength;
    }

    public int fieldEnd(int field) {
        return ends[field];
    }

    /** Returns where the record ends, before its line end. */
    public int end() {
        return stop;
    }

    /** Returns where the next record starts. */
    public int next() {
        return next;
    }

    /** Tells whether the record would scan the same whatever followed the range. */
    public boolean isCompleteBefore(int end) {
        return lookedUpTo < end;
    }

    public boolean isComment() {
        return isComment;
    }

    public Flaw flaw() {
        return flaw;
    }
}

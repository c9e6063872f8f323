package io.dstream.sources.csv;

/**
 * Turns marks into rows for as long as the records are regular: the right number of fields, and quotes only where RFC 4180
 * puts them or in the middle of unquoted text. The second of the reader's two hot loops. It stops at anything else, which
 * {@link RecordScanner} then reads.
 */
final class RegularRecords {
    private static final int IRREGULAR = -1;

    private final Marks finder = new Marks();
    private int[] marks = {};
    private int nextMark;
    private int extraLines;
    private boolean sawLineBreakInQuotes;

    /** Starts on a block, which must be followed by a line feed. */
    void start(byte[] bytes, int length, Dialect dialect) {
        marks = finder.find(bytes, length, dialect);
        nextMark = 0;
        extraLines = 0;
    }

    boolean isAscii() {
        return finder.wasAscii();
    }

    /** Returns the line breaks inside the quotes of the rows added so far. */
    int extraLines() {
        return extraLines;
    }

    /** Adds rows from the record at a position on, and returns the position of the first that it leaves. */
    int addRows(int from, int length, Dialect dialect, FieldTable table) {
        while (marks[nextMark] < from) {
            nextMark++;
        }
        int position = from;
        while (position < length) {
            int next = addRow(position, length, dialect, table);
            if (next == IRREGULAR) {
                return position;
            }
            position = next;
        }
        return length;
    }

    private int addRow(int start, int length, Dialect dialect, FieldTable table) {
        byte[] bytes = table.bytes;
        byte separator = dialect.separator;
        if ((bytes[start] == separator || bytes[start] <= ' ') && dialect.isEmptyFrom(bytes, start, length)) {
            return IRREGULAR;
        }
        int index = table.nextRow();
        int last = index + table.stride - 1;
        int[] bounds = table.bounds;
        int mark = nextMark;
        int position = start - 1;
        bounds[index] = position;
        sawLineBreakInQuotes = false;
        byte found;
        do {
            int fieldStart = position + 1;
            position = marks[mark++];
            found = bytes[position];
            if (found == dialect.quote) {
                mark = position == fieldStart
                        ? skipQuoted(bytes, mark, length, dialect)
                        : skipStrays(bytes, mark, dialect);
                if (mark == IRREGULAR) {
                    return IRREGULAR;
                }
                position = marks[mark++];
                found = bytes[position];
            }
            bounds[++index] = position;
        } while (found == separator && index < last);
        if (found == separator || index < last) {
            return IRREGULAR;
        }
        int next = found == '\n' ? position + 1 : Lines.after(bytes, position, length);
        if (sawLineBreakInQuotes) {
            extraLines += Lines.count(bytes, start, position);
        }
        nextMark = mark + (next - position - 1);
        table.finishRow(start);
        return next;
    }

    /** Returns the mark that ends a field, given the one after its opening quote. */
    private int skipQuoted(byte[] bytes, int first, int length, Dialect dialect) {
        for (int mark = first; marks[mark] < length; mark++) {
            int position = marks[mark];
            if (bytes[position] != dialect.quote) {
                sawLineBreakInQuotes |= bytes[position] != dialect.separator;
            } else if (marks[++mark] != position + 1) {
                return IRREGULAR;
            } else if (bytes[position + 1] != dialect.quote) {
                return mark;
            }
        }
        return IRREGULAR;
    }

    /** Returns the mark that ends a field, given the one after a quote in its middle, unless that may be its start. */
    private int skipStrays(byte[] bytes, int first, Dialect dialect) {
        if (dialect.isPadding(bytes[marks[first - 1] - 1])) {
            return IRREGULAR;
        }
        int mark = first;
        while (bytes[marks[mark]] == dialect.quote) {
            mark++;
        }
        return mark;
    }
}

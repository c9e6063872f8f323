package io.dstream.sources.csv;

/**
 * Turns marks into rows for as long as the records are regular: the right number of fields, and quotes only where RFC 4180
 * puts them or in the middle of unquoted text. It stops at anything else, which {@link RecordScanner} then reads.
 */
final class RegularRecords {
    private static final int IRREGULAR = -1;

    private final Marks marks = new Marks();
    private final Dialect dialect;
    private int length;

    // The first mark and the first stop of the next record.
    private int nextMark;
    private int nextStop;

    private int extraLines;
    private boolean sawLineBreakInQuotes;

    RegularRecords(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Starts on a block, which must be followed by a line feed. */
    void start(FieldTable table, int blockLength) {
        length = blockLength;
        // The table may have had to grow the array, for rows with quotes.
        marks.all = table.bounds;
        marks.find(table.bytes, length, dialect);
        table.startWith(marks.all, marks.count);
        nextMark = 1;
        nextStop = 0;
        extraLines = 0;
    }

    boolean isAscii() {
        return marks.ascii;
    }

    /** Returns the line breaks inside the quotes of the rows added so far. */
    int extraLines() {
        return extraLines;
    }

    /** Adds rows from the record at a position on, and returns the position of the first that it leaves. */
    int addRows(int from, FieldTable table) {
        int position = from;
        while (position < length) {
            while (marks.all[nextMark] < position) {
                nextMark++;
            }
            while (marks.stops[nextStop] < position) {
                nextStop++;
            }
            position = table.bytes[marks.stops[nextStop]] == dialect.quote ? position : addBareRows(position, table);
            int next = position < length ? addRowWithQuotes(position, table) : length;
            if (next == IRREGULAR) {
                return position;
            }
            position = next;
        }
        return length;
    }

    /** A record whose first stop is a line end, and also its last mark, has nothing but separators before that. */
    private int addBareRows(int from, FieldTable table) {
        byte[] bytes = table.bytes;
        int[] all = marks.all;
        int[] stops = marks.stops;
        int width = table.width;
        int lastMark = marks.count - width;
        int mark = nextMark;
        int stop = nextStop;
        int rows = table.rows;
        table.reserveRows(rows + (marks.count - mark) / width + 1);
        int position = from;
        while (mark <= lastMark && position < length) {
            int end = stops[stop];
            int lineEnd = bytes[end] == '\n' ? 1 : bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 0;
            if (all[mark + width - 1] != end || lineEnd == 0 || isEmptyRow(bytes, position)) {
                break;
            }
            table.firstBounds[rows] = mark - 1;
            table.recordStarts[rows++] = position;
            mark += width + lineEnd - 1;
            stop += lineEnd;
            position = end + lineEnd;
        }
        table.rows = rows;
        nextMark = mark;
        nextStop = stop;
        return position;
    }

    private boolean isEmptyRow(byte[] bytes, int start) {
        return (bytes[start] == dialect.separator || bytes[start] <= ' ') && dialect.isEmptyFrom(bytes, start, length);
    }

    private int addRowWithQuotes(int start, FieldTable table) {
        byte[] bytes = table.bytes;
        if (isEmptyRow(bytes, start)) {
            return IRREGULAR;
        }
        int index = table.nextBounds();
        int last = index + table.width;
        int[] bounds = table.bounds;
        int mark = nextMark;
        int position = start - 1;
        bounds[index] = position;
        sawLineBreakInQuotes = false;
        byte found;
        do {
            int fieldStart = position + 1;
            position = marks.all[mark++];
            found = bytes[position];
            if (found == dialect.quote) {
                mark = position == fieldStart ? skipQuoted(bytes, mark) : skipStrays(bytes, mark);
                if (mark == IRREGULAR) {
                    return IRREGULAR;
                }
                position = marks.all[mark++];
                found = bytes[position];
            }
            bounds[++index] = position;
        } while (found == dialect.separator && index < last);
        if (found == dialect.separator || index < last) {
            return IRREGULAR;
        }
        extraLines += sawLineBreakInQuotes ? Lines.count(bytes, start, position) : 0;
        nextMark = mark;
        table.finishRow(start);
        return found == '\n' ? position + 1 : Lines.after(bytes, position, length);
    }

    /** Returns the mark that ends a field, given the one after its opening quote. */
    private int skipQuoted(byte[] bytes, int first) {
        int[] all = marks.all;
        for (int mark = first; all[mark] < length; mark++) {
            int position = all[mark];
            if (bytes[position] != dialect.quote) {
                sawLineBreakInQuotes |= bytes[position] != dialect.separator;
            } else if (all[++mark] != position + 1) {
                return IRREGULAR;
            } else if (bytes[position + 1] != dialect.quote) {
                return mark;
            }
        }
        return IRREGULAR;
    }

    /** Returns the mark that ends a field, given the one after a quote in its middle, unless that may be its start. */
    private int skipStrays(byte[] bytes, int first) {
        if (dialect.isPadding(bytes[marks.all[first - 1] - 1])) {
            return IRREGULAR;
        }
        int mark = first;
        while (bytes[marks.all[mark]] == dialect.quote) {
            mark++;
        }
        return mark;
    }
}

package io.dstream.sources.csv.internal.split;

import java.util.Arrays;

/**
 * Turns marks into rows for as long as the records are regular: one line with the right number of fields, and quotes only
 * where RFC 4180 puts them or in the middle of unquoted text. It stops at anything else, which {@link RecordScanner} then
 * reads.
 */
public final class RegularRecords {
    private final Marks marks;
    private final CsvDialect dialect;
    private final RepeatedLines repeated;

    /** Flags the bytes with which an empty row or a repeated header may start, so that other rows cost one look-up. */
    private final boolean[] oddStarts = new boolean[1 << Byte.SIZE];

    private int length;

    // The first field end and the first stop of the next record.
    private int nextEnd;
    private int nextStop;

    public RegularRecords(CsvDialect dialect, RepeatedLines repeated) {
        this.dialect = dialect;
        this.marks = new Marks(dialect);
        this.repeated = repeated;
        Arrays.fill(oddStarts, 0, ' ' + 1, true);
        oddStarts[dialect.separator & 0xFF] = true;
        repeated.flagFirstBytes(oddStarts);
    }

    /** Starts on a block, which must be followed by a line feed. */
    public void start(FieldTable table, int blockLength) {
        length = blockLength;
        // The table may have had to grow the array, for irregular rows.
        marks.ends = table.bounds;
        marks.find(table.bytes, length);
        table.startWith(marks.ends, marks.count);
        nextEnd = 1;
        nextStop = 0;
    }

    public boolean isAscii() {
        return marks.isAscii();
    }

    /** Adds rows from the record at a position on, and returns the position of the first that it leaves. */
    public int addRows(int from, FieldTable table) {
        while (marks.ends[nextEnd] < from) {
            nextEnd++;
        }
        while (marks.stops[nextStop] < from) {
            nextStop++;
        }
        // After an irregular record, the marks may have taken its line end to be inside quotes.
        if (marks.ends[nextEnd - 1] != from - 1) {
            return from;
        }
        table.reserveRows(table.rows + (marks.count - nextEnd) / table.width + 1);
        return Math.min(addWhileRegular(from, table), length);
    }

    /** A record is regular if its first stop is a line end, and also the end of its last field. */
    private int addWhileRegular(int from, FieldTable table) {
        byte[] bytes = table.bytes;
        int[] ends = marks.ends;
        int[] stops = marks.stops;
        boolean[] odd = oddStarts;
        int width = table.width;
        int lastMark = marks.count - width;
        int mark = nextEnd;
        int stop = nextStop;
        int rows = table.rows;
        int position = from;
        while (mark <= lastMark && position < length) {
            int end = stops[stop];
            int lineEnd = bytes[end] == '\n' ? 1 : lengthAsCarriageReturn(bytes, end);
            if (ends[mark + width - 1] != end
                    || lineEnd == 0
                    || (odd[bytes[position] & 0xFF] && isNoRow(bytes, position, end))) {
                break;
            }
            table.firstBounds[rows] = mark - 1;
            table.recordStarts[rows++] = position;
            mark += width + lineEnd - 1;
            stop += lineEnd;
            position = end + lineEnd;
        }
        table.rows = rows;
        nextEnd = mark;
        nextStop = stop;
        return position;
    }

    /** Returns the length of a CR LF or a lone CR, and zero for anything else. */
    private static int lengthAsCarriageReturn(byte[] bytes, int position) {
        if (bytes[position] != '\r' || bytes[position + 1] == '\r') {
            return 0;
        }
        return bytes[position + 1] == '\n' ? 2 : 1;
    }

    private boolean isNoRow(byte[] bytes, int start, int end) {
        return ((bytes[start] == dialect.separator || bytes[start] <= ' ') && dialect.isEmptyFrom(bytes, start, length))
                || repeated.include(bytes, start, end);
    }
}

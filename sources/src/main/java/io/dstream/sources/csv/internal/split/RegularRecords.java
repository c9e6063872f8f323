package io.dstream.sources.csv.internal.split;

import java.util.Arrays;

/**
 * Turns marks into rows for as long as the records are regular: the right number of fields, no escape, and quotes only
 * where RFC 4180 puts them or in the middle of unquoted text. It stops at anything else, which {@link RecordScanner} then
 * reads.
 */
public final class RegularRecords {
    private final Marks marks;
    private final CsvDialect dialect;
    private final RepeatedLines repeated;

    /** For each first byte, a bit for each length, modulo 64, at which a line may be empty or a repeated header. */
    private final long[] oddLengths = new long[1 << Byte.SIZE];

    private int length;

    /** The start of the next line that has an escape, or the length. */
    private int limit;

    private boolean isMarked;

    /** The first stop of the next record. */
    private int nextStop;

    private int spanningEnd;

    public RegularRecords(CsvDialect dialect, RepeatedLines repeated) {
        this.dialect = dialect;
        this.marks = new Marks(dialect);
        this.repeated = repeated;
        Arrays.fill(oddLengths, 0, ' ' + 1, -1);
        oddLengths[dialect.separator & 0xFF] = -1;
        if (dialect.comment != CsvOptions.NONE) {
            oddLengths[dialect.comment] = -1;
        }
        repeated.flagLengths(oddLengths);
    }

    /** Forgets the text that was marked. */
    public void clear() {
        isMarked = false;
    }

    /** Finds the marks of the text that the next block is a start of, and tells whether it has a quote. */
    public boolean mark(byte[] text, int textLength) {
        marks.find(text, textLength);
        isMarked = true;
        return marks.hasQuotes();
    }

    /** Starts on a block, which must be followed by a line feed. */
    public void start(FieldTable table, int blockLength) {
        length = blockLength;
        if (!isMarked) {
            mark(table.bytes, length);
        }
        table.marks = marks;
        limit = -1;
        nextStop = 0;
    }

    public boolean isAscii() {
        return marks.isAscii();
    }

    /**
     * Adds rows from the record at a position on, and returns the position of the first that it leaves. Only the first that it adds
     * may have line ends in its quotes.
     */
    public int addRows(int from, FieldTable table) {
        while (marks.stops[nextStop] < from) {
            nextStop++;
        }
        // After an irregular record, the marks may have taken its line end to be inside quotes.
        int rank = from == 0 ? 0 : marks.rankOf(from - 1);
        if (rank < 0) {
            return from;
        }
        table.reserveRows(table.rows + marks.stopCount - nextStop + 1);
        if (limit < from) {
            int escape = dialect.nextEscape(table.bytes, from, length);
            limit = escape == length ? length : LineBreaks.startOf(table.bytes, from, escape);
        }
        int stop = nextStop;
        while (marks.stops[stop] < limit && isQuotedLineEnd(table.bytes, marks.stops[stop])) {
            stop++;
        }
        spanningEnd = stop > nextStop ? marks.stops[stop] : -1;
        boolean meetsEscape = spanningEnd >= limit && limit < length;
        return meetsEscape || spanningEnd > length ? from : Math.min(addWhileRegular(from, rank, stop, table), length);
    }

    /** Returns where the first of the rows just added ends if it spans lines, and otherwise -1. */
    public int spanningEnd() {
        return spanningEnd;
    }

    private boolean isQuotedLineEnd(byte[] bytes, int stop) {
        return marks.rankOf(stop) < 0 && LineBreaks.isLineEnd(bytes[stop]);
    }

    /** A record is regular if its first stop is a line end, and also the end of its last field. */
    private int addWhileRegular(int from, int endsBefore, int firstStop, FieldTable table) {
        byte[] bytes = table.bytes;
        int[] stops = marks.stops;
        int[] recordStarts = table.recordStarts;
        long[] odd = oddLengths;
        int width = table.width;
        int rank = endsBefore;
        int stop = firstStop;
        int rows = table.rows;
        int position = from;
        while (position < limit) {
            int end = stops[stop];
            int lineEnd = bytes[end] == '\n' ? 1 : lengthAsCarriageReturn(bytes, end);
            if (marks.rankOf(end) != rank + width
                    || lineEnd == 0
                    || ((odd[bytes[position] & 0xFF] >>> (end - position) & 1) != 0 && isNoRow(bytes, position, end))) {
                break;
            }
            recordStarts[rows++] = position;
            rank += width + lineEnd - 1;
            stop += lineEnd;
            position = end + lineEnd;
        }
        table.rows = rows;
        nextStop = position > from ? stop : nextStop;
        return position;
    }

    /** Returns the length of a CR LF, a CR CR LF or a lone CR, and zero for anything else. */
    private int lengthAsCarriageReturn(byte[] bytes, int position) {
        if (bytes[position] != '\r') {
            return 0;
        }
        if (bytes[position + 1] == '\r') {
            return position + 2 < length && bytes[position + 2] == '\n' ? 3 : 0;
        }
        return bytes[position + 1] == '\n' ? 2 : 1;
    }

    private boolean isNoRow(byte[] bytes, int start, int end) {
        return ((bytes[start] == dialect.separator || bytes[start] <= ' ') && dialect.isEmptyFrom(bytes, start, length))
                || bytes[start] == dialect.comment
                || repeated.include(bytes, start, end);
    }
}

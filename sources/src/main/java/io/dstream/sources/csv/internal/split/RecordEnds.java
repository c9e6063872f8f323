package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;

/** Finds where the last whole record of a buffer ends, which is where a block can be cut. */
public final class RecordEnds {
    private final CsvDialect dialect;
    private final RecordScanner scanner;
    private final boolean survivesBrokenQuotes;

    public RecordEnds(CsvDialect dialect, CsvOptions options) {
        this.dialect = dialect;
        this.scanner = new RecordScanner(dialect);
        this.survivesBrokenQuotes = options.dropsBadRows();
    }

    /** Returns the end of the last whole record in a buffer that starts with a record, or 0 if there is none. */
    public int last(byte[] bytes, int end) {
        if (!dialect.isTuned()) {
            return lastByScanning(bytes, end);
        }
        int quote = dialect.quote == CsvOptions.NONE ? -1 : Words.lastIndexOf(bytes, 0, end, (byte) dialect.quote);
        if (quote < 0) {
            return LineBreaks.startOf(bytes, 0, end);
        }
        return survivesBrokenQuotes ? lastByScanning(bytes, end) : lastFromNearTheEnd(bytes, quote, end);
    }

    /** Returns the end of the first record, or 0 if it may go on. */
    public int first(byte[] bytes, int end, boolean atEndOfFile) {
        if (end == 0) {
            return 0;
        }
        scanner.scan(bytes, 0, end);
        if (!atEndOfFile && !scanner.isCompleteBefore(end)) {
            return 0;
        }
        // Where a flaw is an error, the block keeps all that follows it, so that its worker finds the same flaw.
        return scanner.flaw() == RecordScanner.Flaw.NONE || survivesBrokenQuotes ? scanner.next() : end;
    }

    /** Returns the first end of a record at or after a position, in a buffer of whole records. */
    public int firstFrom(int from, byte[] bytes, int end) {
        int position = 0;
        while (position < from) {
            scanner.scan(bytes, position, end);
            if (scanner.flaw() != RecordScanner.Flaw.NONE && !survivesBrokenQuotes) {
                return end;
            }
            position = scanner.next();
        }
        return position;
    }

    /** Tells whether the record that {@link #first} looked at was still inside quotes. */
    public boolean firstIsInsideQuotes() {
        return scanner.flaw() == RecordScanner.Flaw.NEVER_CLOSED;
    }

    private int lastByScanning(byte[] bytes, int end) {
        int position = 0;
        while (position < end) {
            scanner.scan(bytes, position, end);
            if (!scanner.isCompleteBefore(end)) {
                break;
            }
            if (scanner.flaw() != RecordScanner.Flaw.NONE && !survivesBrokenQuotes) {
                return end;
            }
            position = scanner.next();
        }
        return position;
    }

    /**
     * A lone quote straight after ordinary text either closes a field or is a stray. Either way, what follows it is
     * outside quotes. So the quotes need be followed only from the last such one, not from the start of the buffer.
     */
    private int lastFromNearTheEnd(byte[] bytes, int lastQuote, int end) {
        int limit = end;
        for (int quote = lastQuote; quote > 0; quote = Words.lastIndexOf(bytes, 0, quote, bytes[quote])) {
            boolean isLone = quote + 1 < end && bytes[quote + 1] != dialect.quote && bytes[quote - 1] != dialect.quote;
            if (isLone && !isAtFieldStart(bytes, quote)) {
                int found = lastOutsideQuotes(bytes, quote + 1, limit);
                if (found > 0) {
                    return found;
                }
                limit = quote;
            }
        }
        return lastOutsideQuotes(bytes, 0, limit);
    }

    private int lastOutsideQuotes(byte[] bytes, int from, int end) {
        byte quote = (byte) dialect.quote;
        int found = 0;
        int position = from;
        while (position < end) {
            int open = Words.indexOf(bytes, position, end, quote);
            int lineStart = LineBreaks.startOf(bytes, position, open);
            found = lineStart > position ? lineStart : found;
            boolean opens = open < end && isAtFieldStart(bytes, open);
            position = (opens ? RecordScanner.closingQuote(bytes, open + 1, end, quote) : open) + 1;
        }
        return found;
    }

    private boolean isAtFieldStart(byte[] bytes, int position) {
        int before = position - 1;
        while (before >= 0 && dialect.isPadding(bytes[before])) {
            before--;
        }
        return before < 0 || bytes[before] == dialect.separator || LineBreaks.isLineEnd(bytes[before]);
    }
}

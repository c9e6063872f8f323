package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;

/** Finds where the last whole record of a buffer ends, which is where a block can be cut. */
public final class RecordEnds {
    private static final int LONGEST_LINE_END = "\r\r\n".length();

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
        int quote = dialect.quote == CsvOptions.NONE ? -1 : Words.lastIndexOf(bytes, 0, end, (byte) dialect.quote);
        if (quote < 0) {
            int lastLine = LineBreaks.startOf(bytes, 0, end);
            return isPlainFrom(Math.max(lastLine - LONGEST_LINE_END, 0), bytes, end)
                    ? lastLine
                    : lastByScanning(bytes, end);
        }
        return survivesBrokenQuotes || !dialect.isTuned()
                ? lastByScanning(bytes, end)
                : lastFromNearTheEnd(bytes, quote, end);
    }

    /** Tells whether the lines from the one at a position on have neither an escape nor a comment. */
    private boolean isPlainFrom(int position, byte[] bytes, int end) {
        int start = LineBreaks.startOf(bytes, 0, position);
        for (int line = start;
                dialect.comment != CsvOptions.NONE && line < end;
                line = LineBreaks.endOf(bytes, line, end) + 1) {
            if (bytes[line] == dialect.comment) {
                return false;
            }
        }
        return dialect.nextEscape(bytes, start, end) == end;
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

    /** Scans only the records that have a quote or an escape, since any other is one line. */
    private int lastByScanning(byte[] bytes, int end) {
        int position = 0;
        int quote = dialect.quote == CsvOptions.NONE ? end : -1;
        int escape = -1;
        while (position < end) {
            quote = quote < position ? Words.indexOf(bytes, position, end, (byte) dialect.quote) : quote;
            escape = escape < position ? dialect.nextEscape(bytes, position, end) : escape;
            position = LineBreaks.startOf(bytes, position, Math.min(quote, escape));
            if (position == end) {
                break;
            }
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
                    return isPlainFrom(quote, bytes, end) ? found : lastByScanning(bytes, end);
                }
                limit = quote;
            }
        }
        return isPlainFrom(0, bytes, end) ? lastOutsideQuotes(bytes, 0, limit) : lastByScanning(bytes, end);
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
            position = (opens ? scanner.closingQuote(bytes, open + 1, end) : open) + 1;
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

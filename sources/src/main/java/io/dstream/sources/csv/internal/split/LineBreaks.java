package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.Words;

/** Finds line ends: LF, CR LF, CR CR LF and a lone CR each count as one. */
public final class LineBreaks {
    private LineBreaks() {}

    public static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    private static boolean holdsLineEnd(long word) {
        return (Words.firstMatch(word, Words.repeat('\n')) | Words.firstMatch(word, Words.repeat('\r'))) != 0;
    }

    /** Returns where the line that holds a position ends, or the end of the range. */
    public static int endOf(byte[] bytes, int start, int end) {
        int position = start;
        while (position <= end - Long.BYTES && !holdsLineEnd(Words.read(bytes, position))) {
            position += Long.BYTES;
        }
        while (position < end && !isLineEnd(bytes[position])) {
            position++;
        }
        return position;
    }

    /** Returns the start of the next line, given the end of one. */
    public static int after(byte[] bytes, int lineEnd, int end) {
        int position = lineEnd;
        while (position < end && position < lineEnd + 2 && bytes[position] == '\r') {
            position++;
        }
        return position < end && bytes[position] == '\n' ? position + 1 : Math.min(lineEnd + 1, end);
    }

    public static int count(byte[] bytes, int start, int end) {
        int lines = 0;
        for (int position = endOf(bytes, start, end); position < end; lines++) {
            position = endOf(bytes, after(bytes, position, end), end);
        }
        return lines;
    }

    /** Returns the start of the line that holds the byte before a position, looking no further back than a start. */
    public static int startOf(byte[] bytes, int start, int position) {
        int lineStart = position;
        while (lineStart - Long.BYTES >= start && !holdsLineEnd(Words.read(bytes, lineStart - Long.BYTES))) {
            lineStart -= Long.BYTES;
        }
        while (lineStart > start && !isLineEnd(bytes[lineStart - 1])) {
            lineStart--;
        }
        return lineStart;
    }

    /** Tells whether a range holds nothing but spaces and line ends. */
    public static boolean isBlank(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end && (bytes[position] == ' ' || bytes[position] == '\t' || isLineEnd(bytes[position]))) {
            position++;
        }
        return position >= end;
    }

    /** Returns the end of a range without a last CR or CR CR, which the bytes to come may turn into one line end. */
    public static int withoutOpenEnd(byte[] bytes, int end) {
        int safe = end;
        while (safe > 0 && safe > end - 2 && bytes[safe - 1] == '\r') {
            safe--;
        }
        return safe;
    }

    /** Returns where the last lines of a range start, not counting empty rows. */
    public static int startOfLast(int count, byte[] bytes, int end, CsvDialect dialect) {
        int start = end;
        int found = 0;
        while (found < count && start > 0) {
            start = startOf(bytes, 0, start - 1);
            found += dialect.isEmptyFrom(bytes, start, end) ? 0 : 1;
        }
        return start;
    }
}

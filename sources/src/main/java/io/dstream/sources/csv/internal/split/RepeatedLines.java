package io.dstream.sources.csv.internal.split;

import java.util.Arrays;
import java.util.List;

/** The lines above the first row of a file, which come again where files were joined with {@code cat}. */
public final class RepeatedLines {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    /** Whether they are rows all the same, as in a list of words that is headed {@code word}. */
    public final boolean areRows;

    private final byte[][] lines;

    public RepeatedLines(List<byte[]> lines, boolean areRows) {
        this.lines = lines.toArray(new byte[0][]);
        this.areRows = areRows;
    }

    /** Sets, for the bytes with which such a line can start, a bit for its length. */
    void flagLengths(long[] byFirstByte) {
        for (byte[] line : lines) {
            byFirstByte[line[0] & 0xFF] |= 1L << line.length;
            byFirstByte[BYTE_ORDER_MARK[0] & 0xFF] |= 1L << (BYTE_ORDER_MARK.length + line.length);
        }
    }

    /** Tells whether a record, without its line end, is one of them. */
    public boolean include(byte[] bytes, int start, int end) {
        int from = afterMark(bytes, start, end);
        for (byte[] line : lines) {
            if (line.length == end - from && Arrays.equals(bytes, from, end, line, 0, line.length)) {
                return true;
            }
        }
        return false;
    }

    /** Returns where a line starts, after the byte order mark of a file that was appended. */
    public static int afterMark(byte[] bytes, int start, int end) {
        int length = BYTE_ORDER_MARK.length;
        boolean isMarked = bytes[start] == BYTE_ORDER_MARK[0]
                && end - start >= length
                && Arrays.equals(bytes, start, start + length, BYTE_ORDER_MARK, 0, length);
        return isMarked ? start + length : start;
    }
}

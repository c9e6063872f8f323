package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.internal.text.Words;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Pads {@link MeasuredRows} to the widths of their columns. Once all have been measured, any thread may format. */
final class Grid implements TextWriter.Formatter {
    /** A wider value sticks out, so that it does not swell every row. */
    static final int WIDEST = 100;

    private static final long SPACES = Words.repeat(' ');

    private final GridStyle style;
    private final int[] widths;
    private final boolean[] alignsRight;

    /** What comes before the first cell and before any other, each as a word. */
    private final long start;

    private final long gap;
    private final byte[] end;

    Grid(Schema schema, GridStyle style) {
        this.style = style;
        this.widths = new int[schema.size()];
        this.alignsRight = new boolean[schema.size()];
        this.start = wordOf(style.start);
        this.gap = wordOf(style.gap);
        this.end = (style.end + "\n").getBytes(StandardCharsets.UTF_8);
        Arrays.fill(widths, style.leastWidth);
        for (int column = 0; column < widths.length; column++) {
            alignsRight[column] = schema.field(column).type().isNumber()
                    || schema.field(column).type().isDecimal();
        }
    }

    private static long wordOf(String mark) {
        return Words.readPadded(mark.getBytes(StandardCharsets.UTF_8), 0);
    }

    /** Makes each column at least so wide. */
    void widen(int[] least) {
        Arrays.setAll(widths, column -> Math.max(widths[column], least[column]));
    }

    String rule(int column) {
        return style.rule(widths[column], alignsRight[column]);
    }

    @Override
    public void format(Chunk measured, TextBuffer text) {
        StringColumn rows = measured.column(0).asStrings();
        for (int row = 0; row < rows.size(); row++) {
            formatRow(rows.bytes(), rows.start(row), text);
        }
    }

    /** Appends the line of the cells that start at a position. */
    void formatRow(byte[] cells, int from, TextBuffer text) {
        int lineStart = text.size();
        for (int column = 0, cell = from; column < widths.length; column++) {
            cell = appendCell(cells, cell, column, text);
        }
        byte[] out = text.reserve(end.length);
        int at = text.size();
        while (style.end.isEmpty() && at > lineStart && out[at - 1] == ' ') {
            at--;
        }
        System.arraycopy(end, 0, out, at, end.length);
        text.extendTo(at + end.length);
    }

    /** Returns where the next cell starts. It writes whole words, and what comes next overwrites the excess. */
    private int appendCell(byte[] cells, int cell, int column, TextBuffer text) {
        int length = MeasuredRows.lengthOfCell(cells, cell);
        int padding = Math.max(widths[column] - MeasuredRows.widthOfCell(cells, cell), 0);
        int before = alignsRight[column] ? padding : 0;
        byte[] out = text.reserve(Long.BYTES + length + padding + Words.COPY_ROOM);
        Words.write(out, text.size(), column == 0 ? start : gap);
        int at = pad(out, text.size() + (column == 0 ? style.start : style.gap).length(), before);
        Words.copy(cells, cell + MeasuredRows.CELL_HEADER, out, at, length);
        text.extendTo(pad(out, at + length, padding - before));
        return cell + MeasuredRows.CELL_HEADER + length;
    }

    private static int pad(byte[] out, int from, int spaces) {
        int at = from;
        do {
            Words.write(out, at, SPACES);
            at += Long.BYTES;
        } while (at < from + spaces);
        return from + spaces;
    }
}

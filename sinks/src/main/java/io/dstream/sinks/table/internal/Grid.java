package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.internal.text.TextWidth;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Pads escaped text to the widths of its columns. Once all of it has been measured, any thread may format. */
final class Grid implements TextWriter.Formatter {
    /** A wider value sticks out, so that it does not swell every row. */
    static final int WIDEST = 100;

    private final GridStyle style;
    private final int[] widths;
    private final boolean[] alignsRight;
    private final byte[] start;
    private final byte[] gap;
    private final byte[] end;

    Grid(Schema schema, GridStyle style) {
        this.style = style;
        this.widths = new int[schema.size()];
        this.alignsRight = new boolean[schema.size()];
        this.start = style.start.getBytes(StandardCharsets.UTF_8);
        this.gap = style.gap.getBytes(StandardCharsets.UTF_8);
        this.end = (style.end + "\n").getBytes(StandardCharsets.UTF_8);
        Arrays.fill(widths, style.leastWidth);
        for (int column = 0; column < widths.length; column++) {
            alignsRight[column] = schema.field(column).type().isNumber()
                    || schema.field(column).type().isDecimal();
        }
    }

    void measure(Chunk cells) {
        for (int column = 0; column < widths.length; column++) {
            StringColumn texts = cells.column(column).asStrings();
            for (int row = 0; row < cells.size(); row++) {
                int width = width(texts, row);
                if (width > widths[column] && width <= WIDEST) {
                    widths[column] = width;
                }
            }
        }
    }

    private static int width(StringColumn texts, int row) {
        return Utf8Syntax.isAscii(texts.bytes(), texts.start(row), texts.end(row))
                ? texts.end(row) - texts.start(row)
                : TextWidth.of(texts.text(row));
    }

    String rule(int column) {
        return style.rule(widths[column], alignsRight[column]);
    }

    @Override
    public void format(Chunk cells, TextBuffer text) {
        for (int row = 0; row < cells.size(); row++) {
            int lineStart = text.size();
            for (int column = 0; column < widths.length; column++) {
                append(column == 0 ? start : gap, text);
                appendPadded(cells.column(column).asStrings(), row, column, text);
            }
            byte[] out = text.reserve(0);
            while (style.end.isEmpty() && text.size() > lineStart && out[text.size() - 1] == ' ') {
                text.extendTo(text.size() - 1);
            }
            append(end, text);
        }
    }

    private static void append(byte[] mark, TextBuffer text) {
        System.arraycopy(mark, 0, text.reserve(mark.length), text.size(), mark.length);
        text.extendTo(text.size() + mark.length);
    }

    private void appendPadded(StringColumn texts, int row, int column, TextBuffer text) {
        int length = texts.end(row) - texts.start(row);
        int padding = Math.max(widths[column] - width(texts, row), 0);
        byte[] out = text.reserve(length + padding);
        int at = text.size();
        Arrays.fill(out, at, at + length + padding, (byte) ' ');
        System.arraycopy(texts.bytes(), texts.start(row), out, alignsRight[column] ? at + padding : at, length);
        text.extendTo(at + length + padding);
    }
}

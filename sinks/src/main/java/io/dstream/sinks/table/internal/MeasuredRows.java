package io.dstream.sinks.table.internal;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.text.TextWidth;
import io.dstream.internal.text.Words;
import io.dstream.sinks.internal.io.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A batch of rows as text that is escaped and measured, but not yet padded. Each row is a word with its length, and then its cells.
 * Each cell is four bytes of length, one of width, and its text.
 */
final class MeasuredRows implements ChunkBatcher.Job {
    static final int CELL_HEADER = Integer.BYTES + 1;

    final TextBuffer bytes = new TextBuffer();

    /** The widest cell of each column so far, among those that do not stick out. */
    final int[] widths;

    private final GridStyle style;
    private final ColumnPrinter[] printers;
    private final StringColumn[] texts;

    /** Numbers, bools and times print as plain ASCII. */
    private final boolean[] isAlwaysPlain;

    MeasuredRows(Schema schema, GridStyle style) {
        this.style = style;
        this.widths = new int[schema.size()];
        this.printers = new ColumnPrinter[schema.size()];
        this.texts = new StringColumn[schema.size()];
        this.isAlwaysPlain = new boolean[schema.size()];
        for (int column = 0; column < printers.length; column++) {
            Type type = schema.field(column).type();
            printers[column] = new ColumnPrinter(type);
            isAlwaysPlain[column] = !type.isHeldAsBytes() && !type.isNested();
        }
    }

    /** Points a buffer at the cells of each row among some bytes. */
    static void split(byte[] bytes, int length, StringColumnBuffer rows) {
        int count = 0;
        for (int start = 0; start < length; start = endOfRow(bytes, start)) {
            count++;
        }
        rows.borrow(bytes, count);
        for (int row = 0, start = 0; row < count; row++, start = endOfRow(bytes, start)) {
            rows.set(row, start + Long.BYTES, endOfRow(bytes, start));
        }
    }

    private static int endOfRow(byte[] bytes, int start) {
        return start + (int) Words.read(bytes, start);
    }

    static int lengthOfCell(byte[] bytes, int start) {
        return (int) Words.readPadded(bytes, start);
    }

    static int widthOfCell(byte[] bytes, int start) {
        return bytes[start + Integer.BYTES];
    }

    @Override
    public void process(Chunk rows) {
        Arrays.setAll(texts, column -> printers[column].print(rows.column(column)));
        bytes.reset();
        for (int row = 0; row < rows.size(); row++) {
            addRow(row);
        }
    }

    private void addRow(int row) {
        int rowStart = bytes.size();
        bytes.reserve(Long.BYTES);
        bytes.extendTo(rowStart + Long.BYTES);
        for (int column = 0; column < texts.length; column++) {
            StringColumn values = texts[column];
            int start = values.start(row);
            int length = values.isNull(row) ? 0 : values.end(row) - start;
            if (isAlwaysPlain[column] || style.isPlain(values.bytes(), start, start + length)) {
                addCell(column, values.bytes(), start, length, length);
            } else {
                addEscaped(column, style.escape(new String(values.bytes(), start, length, StandardCharsets.UTF_8)));
            }
        }
        Words.write(bytes.reserve(0), rowStart, bytes.size() - rowStart);
    }

    private void addEscaped(int column, String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        addCell(column, encoded, 0, encoded.length, TextWidth.of(text));
    }

    private void addCell(int column, byte[] text, int start, int length, int width) {
        byte[] out = bytes.reserve(CELL_HEADER + length + Words.COPY_ROOM);
        int at = bytes.size();
        Words.write(out, at, length | (long) Math.min(width, Grid.WIDEST) << Integer.SIZE);
        Words.copy(text, start, out, at + CELL_HEADER, length);
        bytes.extendTo(at + CELL_HEADER + length);
        if (width > widths[column] && width <= Grid.WIDEST) {
            widths[column] = width;
        }
    }
}

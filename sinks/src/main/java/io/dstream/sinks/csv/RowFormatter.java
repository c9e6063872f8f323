package io.dstream.sinks.csv;

import io.dstream.Chunk;
import io.dstream.ColumnPrinter;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.text.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns chunks into CSV text: it prints a column at a time, and then weaves the columns into rows. One for each worker. */
final class RowFormatter {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

    private final Schema schema;
    private final CsvStyle style;
    private final byte[] separator;
    private final byte[] lineEnd;
    private final ColumnPrinter[] printers;
    private final @Nullable Quoter[] quoters;
    private final StringColumn[] fields;

    /** The column in which a row of nulls has {@code ""}, so as not to be an empty row: if possible, not one of text. */
    private final int placeholderColumn;

    private byte[] out = {};
    private int size;

    RowFormatter(Schema schema, CsvStyle style) {
        this.schema = schema;
        this.style = style;
        this.separator = style.separator().getBytes(StandardCharsets.UTF_8);
        this.lineEnd = style.lineEnd().getBytes(StandardCharsets.UTF_8);
        this.printers = new ColumnPrinter[schema.size()];
        this.quoters = new Quoter[schema.size()];
        this.fields = new StringColumn[schema.size()];
        // A spreadsheet splits at whichever separator its locale uses, and a lone column is read as if it had commas.
        String others = style.forSpreadsheet() ? Quoter.COMMON_SEPARATORS : schema.size() == 1 ? "," : "";
        boolean[] special = Quoter.specialBytes(style.separator() + others);
        boolean separatorOccursInValues = style.separator().matches("(?s).*[-+.:\\\\0-9A-Za-z].*");
        int placeholder = 0;
        for (int column = schema.size() - 1; column >= 0; column--) {
            Type type = schema.field(column).type();
            boolean isText = type.kind() == Type.Kind.STRING;
            printers[column] = new ColumnPrinter(type);
            if (isText || separatorOccursInValues) {
                quoters[column] = new Quoter(special, isText && style.forSpreadsheet(), isText && schema.size() == 1);
            }
            placeholder = isText ? placeholder : column;
        }
        this.placeholderColumn = placeholder;
    }

    void clear() {
        size = 0;
    }

    void writeTo(OutputStream stream) throws IOException {
        stream.write(out, 0, size);
    }

    void addHeader() {
        StringColumnBuffer names = new StringColumnBuffer();
        schema.names().forEach(names::append);
        // The header must leave no doubt of the separator.
        boolean[] special = Quoter.specialBytes(style.separator() + Quoter.COMMON_SEPARATORS);
        StringColumn quoted = new Quoter(special, style.forSpreadsheet(), false).apply(names.column());
        for (int column = 0; column < fields.length; column++) {
            fields[column] = quoted.slice(column, column + 1).asStrings();
        }
        if (style.forSpreadsheet()) {
            reserve(BYTE_ORDER_MARK.length);
            size = put(BYTE_ORDER_MARK, size);
        }
        weave(1);
    }

    /** Takes the rows, and whether the first column of the row before them held a separator. */
    void addRows(Chunk chunk, boolean afterSeparator) {
        for (int column = 0; column < fields.length; column++) {
            StringColumn text = printers[column].print(chunk.column(column));
            Quoter quoter = quoters[column];
            if (quoter != null) {
                quoter.continueAfter(afterSeparator);
                text = quoter.apply(text);
            }
            fields[column] = text;
        }
        weave(chunk.size());
    }

    private void weave(int rows) {
        int bareRow = (fields.length - 1) * separator.length;
        long bytes = (long) rows * (bareRow + lineEnd.length + 2) + separator.length;
        for (StringColumn column : fields) {
            bytes += column.end(rows - 1) - column.start(0);
        }
        reserve(bytes);
        int position = size;
        for (int row = 0; row < rows; row++) {
            int rowStart = position;
            for (StringColumn column : fields) {
                int start = column.start(row);
                int length = column.end(row) - start;
                Words.copy(column.bytes(), start, out, position, length);
                position = put(separator, position + length);
            }
            position -= separator.length;
            position = put(lineEnd, position - rowStart == bareRow ? markRowOfNulls(rowStart) : position);
        }
        size = position;
    }

    private int markRowOfNulls(int rowStart) {
        int position = rowStart + placeholderColumn * separator.length;
        out[position++] = '"';
        out[position++] = '"';
        for (int column = placeholderColumn + 1; column < fields.length; column++) {
            position = put(separator, position);
        }
        return position;
    }

    private int put(byte[] text, int position) {
        out[position] = text[0];
        if (text.length > 1) {
            System.arraycopy(text, 0, out, position, text.length);
        }
        return position + text.length;
    }

    private void reserve(long bytes) {
        long needed = size + bytes + Words.COPY_ROOM;
        if (out.length < needed) {
            out = Arrays.copyOf(out, Math.toIntExact(needed + (needed >> 3)));
        }
    }
}

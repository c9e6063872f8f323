package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.text.Words;

/** Reads text as ranges of the block, without copying. It may change the block, so each field can be read only once. */
final class TextReader extends ColumnReader {
    private final StringColumnBuffer buffer = new StringColumnBuffer();
    private final boolean expectsNoValues;

    /** The first word in the latest block that would be null in any other type, or the empty string. */
    private String nullWord = "";

    TextReader(ColumnSpec spec, Reading reading) {
        super(spec, reading);
        expectsNoValues = reading.basis() == Reading.Basis.NO_VALUES || reading.basis() == Reading.Basis.ABSENT;
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    /** Returns and forgets a word for null that was kept as text, unless the user has spoken for this column. */
    String takeNullWord() {
        String word = nullWord;
        nullWord = "";
        return reading.declared() || spec.nulls().anyGiven() ? "" : word;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        byte[] bytes = table.bytes;
        boolean plainFirst = !expectsNoValues && !spec.nulls().anyGiven();
        buffer.borrow(bytes, table.rows);
        nullWord = "";
        for (int row = 0; row < table.rows; row++) {
            int start = table.start(row, field);
            int end = table.end(row, field);
            boolean isBare = start < end
                    && (bytes[start] & 0xFF) > ' '
                    && (bytes[end - 1] & 0xFF) > ' '
                    && bytes[start] != dialect.quote;
            if (plainFirst && isBare && !NullWords.isCommon(bytes, start, end)) {
                buffer.set(row, start, end);
            } else if (plainFirst && isPlainlyQuoted(bytes, start, end, dialect)) {
                buffer.set(row, start + 1, end - 1);
            } else {
                cell.moveTo(bytes, start, end, dialect);
                readCell(row);
            }
        }
    }

    private static boolean isPlainlyQuoted(byte[] bytes, int start, int end, Dialect dialect) {
        return end - start > 2
                && bytes[start] == dialect.quote
                && Words.indexOf(bytes, start + 1, end, bytes[start]) == end - 1
                && !NullWords.isCommon(bytes, start + 1, end - 1);
    }

    private void readCell(int row) {
        boolean isNullWord = !cell.isEmpty() && NullWords.isCommon(cell.bytes, cell.start, cell.end);
        if ((cell.isEmpty() && !cell.quoted) || spec.nulls().isGiven(cell)) {
            buffer.setNull(row);
        } else if (expectsNoValues && !cell.isEmpty() && !(isNullWord && reading.basis() == Reading.Basis.NO_VALUES)) {
            misfit(row);
        } else if (isNullWord) {
            nullWord = nullWord.isEmpty() ? cell.text() : nullWord;
        } else {
            cell.unescapeInPlace();
        }
        buffer.set(row, cell.start, cell.end);
    }
}

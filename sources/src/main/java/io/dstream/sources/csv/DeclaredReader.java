package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.ValueParser;

/** Reads declared binary values, decimals, and lists and records as JSON. */
final class DeclaredReader extends ColumnReader {
    private final ColumnBuffer buffer;
    private final ValueParser value;

    DeclaredReader(ColumnSpec spec, Reading reading, CsvOptions options) {
        super(spec, reading);
        buffer = ColumnBuffer.of(reading.type());
        value = reading.type().isDecimal()
                ? new ValueParser(reading.type(), NumberSpellings.parser(reading.spelling(), options))
                : new ValueParser(reading.type());
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        buffer.clear();
        for (int row = 0; row < table.rows; row++) {
            cell.moveTo(table, row, field, dialect);
            cell.unescapeInCopy();
            cell.trim();
            if (spec.nulls().isNull(cell)) {
                buffer.appendNull();
            } else if (!value.append(cell.bytes, cell.start, cell.end, buffer)) {
                buffer.appendNull();
                misfit(row);
            }
        }
    }
}

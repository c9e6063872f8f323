package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;

/** Reads a type that has no hot loop, by appending one cell after another. */
abstract class AppendingReader extends ColumnReader {
    private final ColumnBuffer buffer;

    AppendingReader(ColumnSpec spec, Reading reading) {
        super(spec, reading);
        buffer = ColumnBuffer.of(reading.type());
    }

    /** Appends the value of the cell to the buffer, and tells whether it has one. */
    abstract boolean appendCell(Dialect dialect);

    @Override
    final ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    final void readField(FieldTable table, int field, Dialect dialect) {
        buffer.clear();
        for (int row = 0; row < table.rows; row++) {
            cell.moveTo(table, row, field, dialect);
            if (reading.declared()) {
                cell.unescapeInCopy();
                cell.trim();
            }
            if (spec.nulls().isNull(cell)) {
                buffer.appendNull();
            } else if (!appendCell(dialect)) {
                buffer.appendNull();
                misfit(row);
            }
        }
    }
}

package io.dstream.sources.csv.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;

/** Reads a type that has no hot loop, by appending one cell after another. */
abstract class AppendingConverter extends FieldConverter {
    private final ColumnBuffer buffer;

    AppendingConverter(CsvColumnSpec spec, ColumnFormat format) {
        super(spec, format);
        buffer = ColumnBuffer.of(format.type());
    }

    /** Appends the value of the cell to the buffer, and tells whether it has one. */
    abstract boolean appendCell(CsvDialect dialect);

    @Override
    final ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    final void readField(FieldTable table, int field, CsvDialect dialect) {
        buffer.clear();
        for (int row = 0; row < table.rows; row++) {
            cell.moveTo(table, row, field, dialect);
            if (format.declared()) {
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

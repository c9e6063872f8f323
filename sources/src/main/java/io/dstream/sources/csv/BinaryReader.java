package io.dstream.sources.csv;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.ValueParser;
import io.dstream.text.Hex;

/** Reads binary values, spelt as in {@code \x00ff}. */
final class BinaryReader extends ColumnReader {
    private final StringColumnBuffer buffer = new StringColumnBuffer(Type.BINARY);
    private final ValueParser value = new ValueParser(Type.BINARY);

    BinaryReader(ColumnSpec spec, Reading reading) {
        super(spec, reading);
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void readField(FieldTable table, int field, Dialect dialect) {
        buffer.resize(table.rows);
        for (int row = 0; row < table.rows; row++) {
            if (!moveToValue(table, row, field, dialect)) {
                continue;
            }
            if (value.parse(cell.bytes, cell.start, cell.end)) {
                byte[] out = buffer.reserve((cell.end - cell.start) / 2);
                int end = Hex.decode(cell.bytes, cell.start + Hex.PREFIX_LENGTH, cell.end, out, buffer.position());
                buffer.finishRow(row, end);
            } else {
                misfit(row);
            }
        }
    }
}

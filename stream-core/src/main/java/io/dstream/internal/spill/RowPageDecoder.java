package io.dstream.internal.spill;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;
import java.util.BitSet;

/** Turns the records of a {@link RowPageWriter} back into chunks. */
public final class RowPageDecoder {
    private final Schema schema;
    private final int[] positions;
    private final ColumnBuffer[] buffers;
    private int[] cursors = {};

    /** Takes the schema and the columns that the writer was given. */
    public RowPageDecoder(Schema schema, BitSet columns) {
        this.schema = schema;
        this.positions = RowPageWriter.storedPositions(schema, columns);
        this.buffers = new ColumnBuffer[positions.length];
        for (int index = 0; index < positions.length; index++) {
            int position = positions[index];
            buffers[index] = ColumnBuffer.of(
                    position == schema.size()
                            ? Type.INT64
                            : schema.field(position).type());
        }
    }

    /** Returns the rows of the records that start at some positions. They are valid until the next call, and their text stays in the page. */
    public Chunk decode(byte[] page, int[] records, int from, int to) {
        int rows = to - from;
        if (cursors.length < rows) {
            cursors = new int[rows + rows / 4];
        }
        skipKeys(page, records, from, rows);
        int width = schema.size();
        Column[] columns = new Column[width + 1];
        for (int index = 0; index < positions.length; index++) {
            RowFormat.read(buffers[index], rows, page, cursors);
            columns[positions[index]] = buffers[index].column();
        }
        return Chunk.of(schema, rows, Arrays.copyOf(columns, width), (LongColumn) columns[width]);
    }

    private void skipKeys(byte[] page, int[] records, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            cursors[row] = RowPage.values(page, records[from + row]);
        }
    }
}

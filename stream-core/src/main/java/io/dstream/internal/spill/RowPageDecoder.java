package io.dstream.internal.spill;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.internal.Scratch;
import io.dstream.internal.hash.KeyDecoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.row.RowFormat;
import java.util.Arrays;

/** Turns the records of a {@link RowPageWriter} back into chunks. */
public final class RowPageDecoder {
    private final RowLayout layout;
    private final ColumnBuffer[] ofKeys;
    private final ColumnBuffer[] ofValues;
    private int[] cursors = {};

    public RowPageDecoder(RowLayout layout) {
        this.layout = layout;
        this.ofKeys = new ColumnBuffer[layout.decodedKeys.length()];
        this.ofValues = new ColumnBuffer[layout.values.length];
        for (int index = 0; index < ofKeys.length; index++) {
            ofKeys[index] = ColumnBuffer.of(layout.type(layout.keys.get(index).position()));
        }
        for (int index = 0; index < ofValues.length; index++) {
            ofValues[index] = ColumnBuffer.of(layout.type(layout.values[index]));
        }
    }

    /**
     * Returns the rows of the records that start at some positions. They are valid until the next call. Their text stays in the page,
     * where it may overwrite their keys, so a record can be decoded only once.
     */
    public Chunk decode(byte[] page, int[] records, int from, int to) {
        int rows = to - from;
        cursors = Scratch.atLeast(cursors, rows);
        int width = layout.schema.size();
        Column[] columns = new Column[width + 1];
        if (ofKeys.length > 0) {
            findKeys(records, from, rows);
        }
        for (int index = 0; index < ofKeys.length; index++) {
            SortKey key = layout.keys.get(index);
            KeyDecoder.read(ofKeys[index], key.descending(), rows, page, cursors);
            if (layout.decodedKeys.get(index)) {
                columns[key.position()] = ofKeys[index].column();
            }
        }
        if (ofValues.length > 0) {
            skipKeys(page, records, from, rows);
        }
        for (int index = 0; index < ofValues.length; index++) {
            RowFormat.read(ofValues[index], rows, page, cursors);
            columns[layout.values[index]] = ofValues[index].column();
        }
        return Chunk.of(layout.schema, rows, Arrays.copyOf(columns, width), (LongColumn) columns[width]);
    }

    private void findKeys(int[] records, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            cursors[row] = records[from + row] + RowPage.HEADER_BYTES;
        }
    }

    private void skipKeys(byte[] page, int[] records, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            cursors[row] = RowPage.values(page, records[from + row]);
        }
    }
}

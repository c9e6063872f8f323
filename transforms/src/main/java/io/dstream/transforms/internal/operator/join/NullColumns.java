package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import java.util.BitSet;

/** Rows in which some columns are null, and the others absent. */
final class NullColumns {
    private final Schema schema;
    private final int[] positions;
    private final ColumnBuffer[] buffers;

    NullColumns(Schema schema, BitSet columns) {
        this.schema = Schema.of(schema.fields());
        this.positions = columns.stream().toArray();
        this.buffers = columns.stream()
                .mapToObj(position -> ColumnBuffer.of(schema.field(position).type()))
                .toArray(ColumnBuffer[]::new);
    }

    Chunk rows(int count) {
        Column[] columns = new Column[schema.size()];
        for (int index = 0; index < positions.length; index++) {
            while (buffers[index].size() < count) {
                buffers[index].appendNull();
            }
            columns[positions[index]] = buffers[index].column().slice(0, count);
        }
        return Chunk.of(schema, count, columns, null);
    }
}

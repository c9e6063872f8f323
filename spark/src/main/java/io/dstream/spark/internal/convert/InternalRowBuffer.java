package io.dstream.spark.internal.convert;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import java.util.BitSet;
import org.apache.spark.sql.catalyst.InternalRow;

/** Collects Spark's rows into a chunk. Each row has a field for each of the chosen columns, and the others are absent. */
public final class InternalRowBuffer {
    private static final int MAX_ROWS = 1 << 12;
    private static final long MAX_BYTES = 1 << 19;

    private final Schema schema;
    private final int[] positions;
    private final ValueCopier[] copiers;
    private int size;
    private long bytes;

    public InternalRowBuffer(Schema schema, BitSet columns) {
        this.schema = schema;
        this.positions = columns.stream().toArray();
        this.copiers = columns.stream()
                .mapToObj(schema::field)
                .map(field -> new ValueCopier(ColumnBuffer.of(field.type()), field.name()))
                .toArray(ValueCopier[]::new);
    }

    public void add(InternalRow row) {
        for (int field = 0; field < copiers.length; field++) {
            bytes += copiers[field].copy(row, field);
        }
        size++;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean isFull() {
        return size >= MAX_ROWS || bytes >= MAX_BYTES;
    }

    /** Returns the rows, which are valid until {@link #clear}. */
    public Chunk chunk() {
        Column[] columns = new Column[schema.size()];
        for (int field = 0; field < copiers.length; field++) {
            columns[positions[field]] = copiers[field].buffer().column();
        }
        return Chunk.of(schema, size, columns, null);
    }

    public void clear() {
        for (ValueCopier copier : copiers) {
            copier.buffer().clear();
        }
        size = 0;
        bytes = 0;
    }
}

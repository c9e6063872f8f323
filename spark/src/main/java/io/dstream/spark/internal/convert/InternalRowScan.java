package io.dstream.spark.internal.convert;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import java.util.BitSet;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Spark's rows as chunks. Each row has a field for each of the chosen columns, and the other columns are absent. */
public final class InternalRowScan extends BaseDstream {
    private static final int MAX_ROWS = 1 << 12;
    private static final long MAX_BYTES = 1 << 19;

    private final Supplier<Iterator<InternalRow>> start;
    private final int[] positions;
    private final ValueCopier[] copiers;
    private @Nullable Iterator<InternalRow> rows;

    public InternalRowScan(Schema schema, BitSet columns, Supplier<Iterator<InternalRow>> start) {
        super(schema);
        this.start = start;
        this.positions = columns.stream().toArray();
        this.copiers = columns.stream()
                .mapToObj(schema::field)
                .map(field -> new ValueCopier(ColumnBuffer.of(field.type()), field.name()))
                .toArray(ValueCopier[]::new);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (rows == null) {
            rows = start.get();
        }
        for (ValueCopier copier : copiers) {
            copier.buffer().clear();
        }
        int size = 0;
        for (long bytes = 0; size < MAX_ROWS && bytes < MAX_BYTES && rows.hasNext(); size++) {
            bytes += copy(rows.next());
        }
        Column[] columns = new Column[numVar()];
        for (int field = 0; field < copiers.length; field++) {
            columns[positions[field]] = copiers[field].buffer().column();
        }
        return size == 0 ? null : Chunk.of(schema(), size, columns, null);
    }

    private long copy(InternalRow row) {
        long bytes = 0;
        for (int field = 0; field < copiers.length; field++) {
            bytes += copiers[field].copy(row, field);
        }
        return bytes;
    }

    @Override
    protected void rewind() {
        rows = null;
    }
}

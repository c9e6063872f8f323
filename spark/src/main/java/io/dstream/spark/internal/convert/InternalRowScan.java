package io.dstream.spark.internal.convert;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Schema;
import java.util.BitSet;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Spark's rows as chunks. Each row has a field for each of the chosen columns, and the other columns are absent. */
public final class InternalRowScan extends BaseDstream {
    private final Supplier<Iterator<InternalRow>> start;
    private final InternalRowBuffer buffer;
    private @Nullable Iterator<InternalRow> rows;

    public InternalRowScan(Schema schema, BitSet columns, Supplier<Iterator<InternalRow>> start) {
        super(schema);
        this.start = start;
        this.buffer = new InternalRowBuffer(schema, columns);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (rows == null) {
            rows = start.get();
        }
        buffer.clear();
        while (!buffer.isFull() && rows.hasNext()) {
            buffer.add(rows.next());
        }
        return buffer.isEmpty() ? null : buffer.chunk();
    }

    @Override
    protected void rewind() {
        rows = null;
    }
}

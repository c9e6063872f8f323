package io.dstream.internal.frame;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.internal.codec.TextCoder;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a frame. Immutable. */
public final class FramePage {
    private final Schema schema;
    private final StoredColumn[] columns;
    private final long[] widenedSizes;
    private final @Nullable LongColumn segments;
    private final long firstRow;
    private final int size;

    /** Stores a copy of a chunk. */
    public FramePage(Chunk chunk, long firstRow, TextCoder coder) {
        this.schema = chunk.schema();
        this.columns = new StoredColumn[schema.size()];
        this.widenedSizes = new long[schema.size()];
        this.segments = schema.isSegmented() ? (LongColumn) chunk.segments().copy() : null;
        this.firstRow = firstRow;
        this.size = chunk.size();
        for (int position = 0; position < columns.length; position++) {
            columns[position] = StoredColumn.of(chunk.column(position), coder);
            widenedSizes[position] = chunk.column(position).byteSize(0, size);
        }
    }

    long firstRow() {
        return firstRow;
    }

    public int size() {
        return size;
    }

    public long byteSize() {
        long bytes = segments == null ? 0 : segments.byteSize(0, size);
        for (StoredColumn column : columns) {
            bytes += column.byteSize();
        }
        return bytes;
    }

    /** Returns the bytes that a column takes once it is read. */
    long widenedSize(int position) {
        return widenedSizes[position];
    }

    /** Returns some columns of a range of rows, widening narrow values into the buffer given for their position. */
    Chunk read(int from, int to, BitSet wanted, IntFunction<ColumnBuffer> buffers, TextCoder coder) {
        Column[] views = new Column[columns.length];
        for (int position = wanted.nextSetBit(0); position >= 0; position = wanted.nextSetBit(position + 1)) {
            views[position] = columns[position].read(from, to, buffers.apply(position), coder);
        }
        return Chunk.of(schema, to - from, views, segments == null ? null : (LongColumn) segments.slice(from, to));
    }
}

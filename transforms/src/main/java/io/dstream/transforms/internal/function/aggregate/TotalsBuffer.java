package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import org.jspecify.annotations.Nullable;

/** The memory behind a chunk with a row for each of some groups, and their keys and the results of their aggregates. */
public final class TotalsBuffer {
    private final Schema schema;
    private final @Nullable ColumnBuffer[] buffers;

    public TotalsBuffer(Schema schema) {
        this.schema = schema;
        this.buffers = new ColumnBuffer[schema.size()];
    }

    /** Returns the buffer of a column. Those that are never asked for are absent. */
    public ColumnBuffer column(int position) {
        ColumnBuffer buffer = buffers[position];
        if (buffer == null) {
            buffer = ColumnBuffer.of(schema.field(position).type());
            buffers[position] = buffer;
        }
        return buffer;
    }

    /** Appends the first so many columns of some rows. */
    public void append(Chunk rows, int columns) {
        for (int position = 0; position < columns; position++) {
            column(position).append(rows.column(position), 0, rows.size());
        }
    }

    /** Returns a view of so many rows, which each column has, valid until the buffer is next changed. */
    public Chunk chunk(int size) {
        Column[] columns = new Column[buffers.length];
        for (int position = 0; position < columns.length; position++) {
            ColumnBuffer buffer = buffers[position];
            if (buffer != null) {
                columns[position] = buffer.column();
            }
        }
        return Chunk.of(schema, size, columns, null);
    }

    public void clear() {
        for (ColumnBuffer buffer : buffers) {
            if (buffer != null) {
                buffer.clear();
            }
        }
    }
}

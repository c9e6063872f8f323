package io.dstream.internal.batch;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Rows that a {@link BatchGatherer} has put together. */
public final class Batch {
    int size;
    long bytes;

    /** Whether workers copy its rows, ahead of the caller's thread. */
    boolean isCopiedAhead;

    @Nullable
    Chunk borrowed;

    @Nullable
    Buffers buffers;

    Batch() {}

    /** Returns the rows, which are valid until the {@link #release}. */
    public Chunk rows() {
        return borrowed != null ? borrowed : Objects.requireNonNull(buffers).chunk(size);
    }

    /** Tells whether the rows are no copy, and so must be done with before the call that brought them returns. */
    public boolean isBorrowed() {
        return borrowed != null;
    }

    /** Gives up the rows, on any thread. */
    public void release() {
        if (buffers != null) {
            buffers.recycle(size);
            buffers = null;
        }
    }

    /** The buffers that no batch is using. Those that have come to retain more than some bytes are not kept. */
    record Pool(Schema schema, long mostRetained, Deque<Buffers> idle) {
        Pool(Schema schema, long mostRetained) {
            this(schema, mostRetained, new ConcurrentLinkedDeque<>());
        }

        Buffers take() {
            Buffers kept = idle.poll();
            return kept != null ? kept : new Buffers(this);
        }
    }

    /** A buffer for each column, and a last one for the numbers of segments. Each may be filled by a thread of its own. */
    static final class Buffers {
        private final Pool pool;
        private final ColumnBuffer[] columns;
        private final RetainedBytes retained;

        private Buffers(Pool pool) {
            Schema schema = pool.schema;
            this.pool = pool;
            this.columns = new ColumnBuffer[schema.size() + (schema.isSegmented() ? 1 : 0)];
            for (int position = 0; position < columns.length; position++) {
                columns[position] = ColumnBuffer.of(
                        position < schema.size() ? schema.field(position).type() : Type.INT64);
            }
            this.retained = new RetainedBytes(schema);
        }

        /** Appends some rows to every so many columns, from a first one. */
        void append(Chunk chunk, int from, int to, int first, int stride) {
            for (int position = first; position < columns.length; position += stride) {
                Column column = position < pool.schema.size() ? chunk.column(position) : chunk.segments();
                columns[position].append(column, from, to);
            }
        }

        private Chunk chunk(int size) {
            Schema schema = pool.schema;
            Column[] values = new Column[schema.size()];
            for (int position = 0; position < values.length; position++) {
                values[position] = columns[position].column();
            }
            LongColumn segments = schema.isSegmented() ? (LongColumn) columns[values.length].column() : null;
            return Chunk.of(schema, size, values, segments);
        }

        private void recycle(int size) {
            retained.include(chunk(size));
            for (ColumnBuffer column : columns) {
                column.clear();
            }
            pool.idle.push(retained.total() > pool.mostRetained ? new Buffers(pool) : this);
        }
    }
}

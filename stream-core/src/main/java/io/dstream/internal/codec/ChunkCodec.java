package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import org.jspecify.annotations.Nullable;

/**
 * Chunks as bytes, for rows that are kept only for a while: the number of rows, and then each column that is
 * present as a saved file holds it, but with no compression or checksum. For one thread.
 */
public final class ChunkCodec {
    final ColumnCodec columns = new ColumnCodec();

    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private final Schema schema;
    private final @Nullable ColumnBuffer[] buffers;

    public ChunkCodec(Schema schema) {
        this.schema = schema;
        this.buffers = new ColumnBuffer[schema.size()];
    }

    /** Replaces the contents of an output by a chunk whose first columns are those of the schema. */
    public void write(Chunk chunk, Output out) {
        out.reset();
        out.writeInt(chunk.size());
        for (int position = 0; position < schema.size(); position++) {
            out.writeBoolean(chunk.has(position));
            if (chunk.has(position)) {
                columns.write(chunk.column(position), out);
            }
        }
        if (schema.isSegmented()) {
            columns.write(chunk.segments(), out);
        }
    }

    /** Returns a chunk that was written, valid until the next call. */
    public Chunk read(Input in) {
        int rows = in.readInt();
        Column[] read = new Column[schema.size()];
        for (int position = 0; position < read.length; position++) {
            if (in.readBoolean()) {
                read[position] = readColumn(in, position, rows);
            }
        }
        if (schema.isSegmented()) {
            columns.read(in, segments, rows);
        }
        return Chunk.of(schema, rows, read, schema.isSegmented() ? segments.column() : null);
    }

    /** Returns the column at a position, valid until that position is read again. */
    Column readColumn(Input in, int position, int rows) {
        ColumnBuffer buffer = buffers[position];
        if (buffer == null) {
            buffer = ColumnBuffer.of(schema.field(position).type());
            buffers[position] = buffer;
        }
        columns.read(in, buffer, rows);
        return buffer.column();
    }
}

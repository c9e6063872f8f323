package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A queue of unsegmented chunks, held in memory in the codec of saved files. For one thread. */
public final class PackedChunks {
    /** What an array and its place in the queue take. */
    private static final int BYTES_PER_CHUNK = 32;

    private final Schema schema;
    private final ColumnCodec codec = new ColumnCodec();
    private final Output encoded = new Output(1 << 12, -1);
    private final Queue<byte[]> queue = new ArrayDeque<>();
    private final @Nullable ColumnBuffer[] buffers;
    private long bytes;

    /** Creates an empty queue. */
    public PackedChunks(Schema schema) {
        this.schema = schema;
        this.buffers = new ColumnBuffer[schema.size()];
    }

    /** Appends a copy of a chunk, which may lack columns. */
    public void add(Chunk chunk) {
        encoded.reset();
        encoded.writeInt(chunk.size());
        for (int position = 0; position < schema.size(); position++) {
            encoded.writeBoolean(chunk.has(position));
            if (chunk.has(position)) {
                codec.write(chunk.column(position), encoded);
            }
        }
        queue.add(encoded.toBytes());
        bytes += encoded.position() + BYTES_PER_CHUNK;
    }

    /** Tells whether it has no chunk. */
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    /** Removes the oldest chunk and returns it, valid until the next call. */
    public Chunk remove() {
        Input in = new Input(queue.remove());
        bytes -= in.limit() + BYTES_PER_CHUNK;
        int rows = in.readInt();
        @Nullable Column[] columns = new Column[schema.size()];
        for (int position = 0; position < columns.length; position++) {
            if (in.readBoolean()) {
                codec.read(in, buffer(position), rows);
                columns[position] = buffer(position).column();
            }
        }
        return Chunk.of(schema, rows, columns, null);
    }

    private ColumnBuffer buffer(int position) {
        ColumnBuffer buffer = buffers[position];
        if (buffer == null) {
            buffer = ColumnBuffer.of(schema.field(position).type());
            buffers[position] = buffer;
        }
        return buffer;
    }

    /** Returns the memory that the chunks take. */
    public long bytes() {
        return bytes;
    }
}

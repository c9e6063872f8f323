package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Schema;
import java.util.ArrayDeque;
import java.util.Queue;

/** A queue of chunks, held in memory by a {@link ChunkCodec}. For one thread. */
public final class PackedChunks {
    /** What an array and its place in the queue take. */
    private static final int BYTES_PER_CHUNK = 32;

    private final ChunkCodec codec;
    private final Output encoded = new Output(1 << 12, -1);
    private final Queue<byte[]> queue = new ArrayDeque<>();

    private long bytes;

    public PackedChunks(Schema schema) {
        this.codec = new ChunkCodec(schema);
    }

    /** Appends a copy of a chunk, which may lack columns. */
    public void add(Chunk chunk) {
        codec.write(chunk, encoded);
        queue.add(encoded.toBytes());
        bytes += encoded.position() + BYTES_PER_CHUNK;
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    /** Removes the oldest chunk and returns it, valid until the next call. */
    public Chunk remove() {
        Input in = new Input(queue.remove());
        bytes -= in.limit() + BYTES_PER_CHUNK;
        return codec.read(in);
    }

    /** Returns the memory that the chunks take. */
    public long bytes() {
        return bytes;
    }
}

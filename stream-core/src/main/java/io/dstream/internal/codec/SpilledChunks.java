package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.internal.spill.TempFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A queue of chunks in a temporary file, each after its length. For one thread. */
final class SpilledChunks implements AutoCloseable {
    private final ChunkCodec codec;
    private final TempFile file;
    private final Output encoded = new Output(1 << 12, -1);
    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private byte[] bytes = {};
    private long readUpTo;
    private long writtenUpTo;

    SpilledChunks(Schema schema, Path folder) {
        this.codec = ChunkCodec.withRawFloats(schema);
        this.file = new TempFile("rows read ahead", folder);
    }

    /** Appends a copy of a chunk, which may lack columns. If that fails, the queue is as it was. */
    void add(Chunk chunk) {
        codec.write(chunk, encoded);
        file.write(writtenUpTo, length.putInt(0, encoded.position()).array(), 0, Integer.BYTES);
        file.write(writtenUpTo + Integer.BYTES, encoded.getBuffer(), 0, encoded.position());
        writtenUpTo += Integer.BYTES + encoded.position();
    }

    boolean isEmpty() {
        return readUpTo == writtenUpTo;
    }

    /** Removes the oldest chunk and returns it, valid until the next call. */
    Chunk remove() {
        file.read(readUpTo, length.array(), 0, Integer.BYTES);
        int size = length.getInt(0);
        if (bytes.length < size) {
            bytes = new byte[size + size / 8];
        }
        file.read(readUpTo + Integer.BYTES, bytes, 0, size);
        readUpTo += Integer.BYTES + size;
        return codec.read(new Input(bytes, 0, size));
    }

    /** Returns the size of the file. */
    long bytes() {
        return writtenUpTo;
    }

    @Override
    public void close() {
        file.close();
    }
}

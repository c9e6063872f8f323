package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.spill.TempFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a temporary file, from which any range can be read at once. Its blocks are small, so that a range of a few rows
 * is cheap. Once all rows are added, any number of threads may scan it.
 */
public final class RowStore implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 16;

    private final Schema schema;
    private final TempFile file;
    private final ChunkCodec codec;
    private final Output encoded = new Output(1 << 12, -1);
    /** Where each block starts, and then where the last one ends: in rows and in bytes. */
    private long[] firstRows = new long[2];

    private long[] positions = new long[2];
    private int blocks;

    /** Creates an empty store for unsegmented rows, which closes the file with itself. */
    public RowStore(Schema schema, TempFile file) {
        this.schema = schema;
        this.file = file;
        this.codec = new ChunkCodec(schema);
    }

    /** Appends rows whose first columns are those of the schema. */
    public void add(Chunk chunk) {
        add(chunk, 0, chunk.size());
    }

    private void add(Chunk chunk, int from, int to) {
        if (to - from > 1 && chunk.byteSize(from, to) > BLOCK_BYTES) {
            add(chunk, from, (from + to) >>> 1);
            add(chunk, (from + to) >>> 1, to);
            return;
        }
        codec.write(chunk.slice(from, to), encoded);
        file.append(encoded.getBuffer(), 0, encoded.position());
        if (++blocks == firstRows.length) {
            firstRows = Arrays.copyOf(firstRows, 2 * blocks);
            positions = Arrays.copyOf(positions, 2 * blocks);
        }
        firstRows[blocks] = firstRows[blocks - 1] + to - from;
        positions[blocks] = file.size();
    }

    /** Returns a new stream of the rows from {@code from} up to {@code to}. */
    public Dstream scan(long from, long to) {
        return new Range(from, to);
    }

    @Override
    public void close() {
        file.close();
    }

    private final class Range extends BaseDstream {
        private final ChunkCodec decoder = new ChunkCodec(schema);
        private final long from;
        private final long to;
        private byte[] bytes = {};
        private long next;

        Range(long from, long to) {
            super(schema);
            this.from = from;
            this.to = to;
            this.next = from;
        }

        @Override
        protected @Nullable Chunk produce() {
            if (next == to) {
                return null;
            }
            int found = Arrays.binarySearch(firstRows, 0, blocks, next);
            int block = found >= 0 ? found : -found - 2;
            int start = (int) (next - firstRows[block]);
            next = Math.min(to, firstRows[block + 1]);
            return decode(block).slice(start, (int) (next - firstRows[block]));
        }

        private Chunk decode(int block) {
            if (file.isClosed()) {
                throw new IllegalStateException("These rows are gone: " + file.name() + " is closed.");
            }
            int length = (int) (positions[block + 1] - positions[block]);
            bytes = bytes.length < length ? new byte[length] : bytes;
            file.read(positions[block], bytes, 0, length);
            return decoder.read(new Input(bytes, 0, length));
        }

        @Override
        public long numObs() {
            return to - from;
        }

        @Override
        protected void rewind() {
            next = from;
        }
    }
}

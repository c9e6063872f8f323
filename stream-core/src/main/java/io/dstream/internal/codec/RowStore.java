package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.spill.TempFile;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a temporary file, from which any range can be read at once. Its blocks are small, so that a range of a few rows
 * is cheap. Once all rows are added, any number of threads may scan it.
 */
public final class RowStore implements AutoCloseable {
    private static final int BLOCK_BYTES = 1 << 16;

    private final Schema schema;
    private final TempFile file;
    private final Encoder encoder;

    /** Where each block starts, and then where the last one ends: in rows and in bytes. */
    private long[] firstRows = new long[2];

    private long[] positions = new long[2];
    private int blocks;

    /** Creates an empty store for unsegmented rows, which closes the file with itself. */
    public RowStore(Schema schema, TempFile file) {
        this.schema = schema;
        this.file = file;
        this.encoder = new Encoder(schema);
    }

    /** Encoded rows on their way into a store. */
    public static final class Block {
        private final int rows;
        private final byte[] bytes;

        private Block(int rows, byte[] bytes) {
            this.rows = rows;
            this.bytes = bytes;
        }
    }

    /** Turns rows into blocks, for one thread. */
    public static final class Encoder {
        private final ChunkCodec codec;
        private final Output encoded = new Output(1 << 12, -1);

        public Encoder(Schema schema) {
            this.codec = new ChunkCodec(schema);
        }

        /** Takes rows whose first columns are those of the schema. */
        public void encode(Chunk rows, Consumer<Block> blocks) {
            int size = rows.size();
            if (size > 1 && rows.byteSize(0, size) > BLOCK_BYTES) {
                encode(rows.slice(0, size / 2), blocks);
                encode(rows.slice(size / 2, size), blocks);
            } else {
                codec.write(rows, encoded);
                blocks.accept(new Block(size, encoded.toBytes()));
            }
        }
    }

    /** Appends rows whose first columns are those of the schema. */
    public void add(Chunk chunk) {
        encoder.encode(chunk, this::add);
    }

    public void add(Block block) {
        file.append(block.bytes, 0, block.bytes.length);
        if (++blocks == firstRows.length) {
            firstRows = Arrays.copyOf(firstRows, 2 * blocks);
            positions = Arrays.copyOf(positions, 2 * blocks);
        }
        firstRows[blocks] = firstRows[blocks - 1] + block.rows;
        positions[blocks] = file.size();
    }

    public long rows() {
        return firstRows[blocks];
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

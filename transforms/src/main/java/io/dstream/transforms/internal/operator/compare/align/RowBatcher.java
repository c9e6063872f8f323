package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.function.Consumer;

/** Gathers a few rows at a time into chunks for whatever takes those. */
final class RowBatcher {
    private static final int CHUNK_BYTES = 1 << 16;

    private final ChunkBuffer rows;
    private final Consumer<Chunk> taker;
    private long bytes;

    RowBatcher(Schema schema, Consumer<Chunk> taker) {
        this.rows = new ChunkBuffer(schema);
        this.taker = taker;
    }

    /** Takes a copy of a row, unless it is {@link RowPairs#NONE}. */
    void add(Chunk chunk, int row) {
        add(chunk, row, 1);
    }

    /** Does the same for so many rows from that one on. */
    void add(Chunk chunk, int row, int count) {
        if (row == RowPairs.NONE) {
            return;
        }
        long size = count + chunk.byteSize(row, row + count);
        if (count > 1 && size > CHUNK_BYTES) {
            add(chunk, row, count / 2);
            add(chunk, row + count / 2, count - count / 2);
            return;
        }
        rows.append(chunk, row, row + count);
        bytes += size;
        if (bytes >= CHUNK_BYTES) {
            flush();
        }
    }

    void flush() {
        if (rows.size() > 0) {
            taker.accept(rows.chunk());
            rows.clear();
            bytes = 0;
        }
    }
}

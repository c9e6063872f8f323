package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Schema;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.function.Consumer;

/** Gathers single rows into chunks for whatever takes those. */
final class RowCollector {
    private static final int CHUNK_BYTES = 1 << 16;

    private final ChunkBuffer rows;
    private final Consumer<Chunk> taker;
    private long bytes;

    RowCollector(Schema schema, Consumer<Chunk> taker) {
        this.rows = new ChunkBuffer(schema);
        this.taker = taker;
    }

    /** Takes a copy of a row, unless it is {@link RowPairs#NONE}. */
    void add(Chunk chunk, int row) {
        if (row != RowPairs.NONE) {
            rows.append(chunk, row, row + 1);
            bytes += 1 + chunk.byteSize(row, row + 1);
            if (bytes >= CHUNK_BYTES) {
                flush();
            }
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

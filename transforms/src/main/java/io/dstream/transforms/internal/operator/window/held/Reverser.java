package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Scratch;

/** Turns chunks upside down. For one thread. */
final class Reverser {
    private final ChunkBuffer buffer;
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private int[] order = {};

    Reverser(Schema schema) {
        this.buffer = new ChunkBuffer(schema);
    }

    /** Returns the rows from last to first, with the numbers of their segments complemented so that they still never fall. */
    Chunk reverse(Chunk chunk) {
        int size = chunk.size();
        order = Scratch.atLeast(order, size);
        for (int row = 0; row < size; row++) {
            order[row] = size - 1 - row;
        }
        Chunk reversed = buffer.gather(chunk, order, size);
        if (!chunk.schema().isSegmented()) {
            return reversed;
        }
        LongColumn falling = reversed.segments();
        long[] rising = segments.resize(size);
        for (int row = 0; row < size; row++) {
            rising[row] = ~falling.raw(row);
        }
        return Chunk.of(chunk.schema(), size, reversed.columns(), segments.column());
    }
}

package io.dstream.transforms.reshape;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** A transform that makes many cells of each row, and so takes few rows at a time. */
abstract class Slicing extends Transform {
    private static final int CELLS_AT_ONCE = 1 << 16;

    private final int rowsAtOnce;
    private @Nullable Chunk chunk;
    private int row;

    Slicing(Dstream input, Schema schema, long cellsPerRow) {
        super(input, schema);
        rowsAtOnce = (int) Math.max(CELLS_AT_ONCE / Math.max(cellsPerRow, 1), 1);
    }

    @Override
    protected final @Nullable Chunk produce() {
        if (chunk == null || row == chunk.size()) {
            chunk = nextInput();
            row = 0;
        }
        if (chunk == null) {
            return null;
        }
        int from = row;
        row = Math.min(from + rowsAtOnce, chunk.size());
        return apply(chunk.slice(from, row));
    }

    @Override
    protected final void forget() {
        chunk = null;
    }
}

package io.dstream.transforms.step;

import io.dstream.Chunk;
import io.dstream.Dstream;
import org.jspecify.annotations.Nullable;

/** Cuts long chunks, so that a step that adds any number of columns fills a bounded number of cells at once. */
public final class Sliced extends Transform {
    private static final int MAX_CELLS = 1 << 18;

    private final int maxRows;
    private @Nullable Chunk chunk;
    private int position;

    /** Wraps the input of a step that fills so many cells for each row. */
    public Sliced(Dstream input, long cellsPerRow) {
        super(input, input.schema());
        this.maxRows = (int) Math.max(MAX_CELLS / Math.max(cellsPerRow, 1), 1);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (chunk == null || position == chunk.size()) {
            chunk = nextInput();
            position = 0;
        }
        if (chunk == null) {
            return null;
        }
        int from = position;
        position += Math.min(maxRows, chunk.size() - from);
        return chunk.slice(from, position);
    }

    @Override
    protected void forget() {
        chunk = null;
    }
}

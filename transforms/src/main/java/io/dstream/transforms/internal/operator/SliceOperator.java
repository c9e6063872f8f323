package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** Cuts long chunks, so that the steps after it fill a bounded number of cells at once, however many columns they add. */
public final class SliceOperator extends Transform {
    private static final int MAX_CELLS = 1 << 18;

    /** Few sources make longer columns, so with this much room it is not worth measuring text. */
    private static final int AMPLE_COLUMN_BYTES = 1 << 21;

    private final int maxRows;
    private final @Nullable MemoryBudget budget;
    private @Nullable Chunk chunk;
    private int position;

    /** Wraps the input of a step that fills so many cells for each row. */
    public SliceOperator(Dstream input, long cellsPerRow) {
        super(input, input.schema());
        this.maxRows = (int) Math.max(MAX_CELLS / Math.max(cellsPerRow, 1), 1);
        this.budget = null;
    }

    /** Wraps a stream so that no column of a chunk takes more than a budget has for one, unless a single value does. */
    public SliceOperator(Dstream input, MemoryBudget budget) {
        super(input, input.schema());
        this.maxRows = Integer.MAX_VALUE;
        this.budget = budget;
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
        int rows = Math.min(maxRows, chunk.size() - from);
        position += budget == null ? rows : fitting(chunk, from, budget.chunkRows(rows), budget.columnBytes());
        return position - from == chunk.size() ? chunk : chunk.slice(from, position);
    }

    private static int fitting(Chunk chunk, int from, int mostRows, long columnBytes) {
        int rows = mostRows;
        for (int index = 0;
                columnBytes < AMPLE_COLUMN_BYTES && index < chunk.schema().size();
                index++) {
            // The room is for the longs of a column. Its nulls, or the bounds of its text, may take as much again.
            while (rows > 1 && chunk.has(index) && chunk.column(index).byteSize(from, from + rows) > 2 * columnBytes) {
                rows /= 2;
            }
        }
        return rows;
    }

    @Override
    protected void forget() {
        chunk = null;
    }
}

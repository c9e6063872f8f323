package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.CuttingOperator;
import io.dstream.internal.pipeline.MorselScan;
import org.jspecify.annotations.Nullable;

/** Cuts long chunks, so that the steps after it fill a bounded number of cells at once, however many columns they add. */
public final class SliceOperator implements CuttingOperator.Rule {
    private static final int MAX_CELLS = 1 << 18;

    private final int maxRows;
    private final @Nullable MemoryBudget budget;

    private SliceOperator(int maxRows, @Nullable MemoryBudget budget) {
        this.maxRows = maxRows;
        this.budget = budget;
    }

    /** Cuts the input of a step that fills so many cells for each row. */
    public static Dstream forCells(Dstream input, long cellsPerRow, Run run) {
        return new SliceOperator((int) Math.max(MAX_CELLS / Math.max(cellsPerRow, 1), 1), null).cut(input, run);
    }

    /** Cuts a stream so that no column of a chunk takes more than the budget has for one, unless a single value does. */
    public static Dstream forBudget(Dstream input, Run run) {
        return new SliceOperator(Integer.MAX_VALUE, MemoryBudget.of(run)).cut(input, run);
    }

    private Dstream cut(Dstream input, Run run) {
        return MorselScan.append(input, new CuttingOperator(input.schema(), this), run);
    }

    @Override
    public int rows(Chunk chunk, int from) {
        return budget == null
                ? Math.min(maxRows, chunk.size() - from)
                : ChunkSizes.fitting(chunk, from, budget.columnBytes());
    }
}

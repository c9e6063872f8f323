package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import org.jspecify.annotations.Nullable;

/** Cuts long chunks, so that the steps after it fill a bounded number of cells at once, however many columns they add. */
public final class SliceOperator implements MorselOperator {
    private static final int MAX_CELLS = 1 << 18;

    private final Schema schema;
    private final int maxRows;
    private final @Nullable MemoryBudget budget;

    private SliceOperator(Schema schema, int maxRows, @Nullable MemoryBudget budget) {
        this.schema = schema;
        this.maxRows = maxRows;
        this.budget = budget;
    }

    /** Cuts the input of a step that fills so many cells for each row. */
    public static Dstream forCells(Dstream input, long cellsPerRow, Run run) {
        int maxRows = (int) Math.max(MAX_CELLS / Math.max(cellsPerRow, 1), 1);
        return MorselScan.append(input, new SliceOperator(input.schema(), maxRows, null), run);
    }

    /** Cuts a stream so that no column of a chunk takes more than the budget has for one, unless a single value does. */
    public static Dstream forBudget(Dstream input, Run run) {
        return MorselScan.append(
                input, new SliceOperator(input.schema(), Integer.MAX_VALUE, MemoryBudget.of(run)), run);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new SliceLane();
    }

    private final class SliceLane implements Lane {
        private Chunk chunk = Chunk.of(Schema.of());
        private int position;

        @Override
        public void prepare(Chunk rows) {
            chunk = rows;
            position = 0;
        }

        @Override
        public Chunk output() {
            int from = position;
            position += budget == null
                    ? Math.min(maxRows, chunk.size() - from)
                    : ChunkSizes.fitting(chunk, from, budget.columnBytes());
            return position - from == chunk.size() ? chunk : chunk.slice(from, position);
        }

        @Override
        public boolean hasMore() {
            return position < chunk.size();
        }
    }
}

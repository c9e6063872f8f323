package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.partition.RowSplitter;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import org.jspecify.annotations.Nullable;

/** Spills the rows of one side of a join by the hash of their keys, and passes none on. */
final class PartitionOperator implements MorselOperator {
    private final KeyedColumns layout;
    private final int level;
    private final PartitionedRows rows;
    private @Nullable PartitioningLane ownLane;

    /** Takes how often these rows have been divided before. */
    PartitionOperator(KeyedColumns layout, int partitions, int level, Run run) {
        this.layout = layout;
        this.level = level;
        this.rows = new PartitionedRows(layout.schema(), layout.columns(), partitions, run);
    }

    /** Spills rows that come before any that a lane has spilled. */
    void add(Chunk chunk) {
        if (ownLane == null) {
            ownLane = new PartitioningLane();
        }
        ownLane.prepare(chunk);
        ownLane.splitter.takeAllTurns();
    }

    /** Returns all rows, once no lane is at work. */
    PartitionedRows rows() {
        ownLane = null;
        rows.flush();
        return rows;
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public int turns() {
        return rows.turns();
    }

    @Override
    public boolean readsAll() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new PartitioningLane();
    }

    /** Frees the rows. Closing the stream does not, since they are read after that. */
    void discard() {
        rows.close();
    }

    private final class PartitioningLane implements Lane {
        final RowSplitter splitter = rows.newSplitter();
        private final HashedKeys keys = new HashedKeys(layout.keys());

        @Override
        public void prepare(Chunk chunk) {
            int[] partitions = keys.encode(chunk).numbers();
            for (int row = 0; row < chunk.size(); row++) {
                partitions[row] = keys.spillHash(row, level) & (rows.partitions() - 1);
            }
            splitter.split(chunk, partitions);
        }

        @Override
        public void takeTurn(int turn) {
            splitter.takeTurn(turn);
        }

        @Override
        public @Nullable Chunk output() {
            return null;
        }
    }
}

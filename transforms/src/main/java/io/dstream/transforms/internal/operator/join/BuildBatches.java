package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.internal.spill.RowBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a right table that is sorted by key into batches that share no key. A batch is a small {@link JoinHashTable}, and a
 * buffer that may spill for any more rows with its last key, of which the table then has at least two.
 */
final class BuildBatches implements AutoCloseable {
    private final Dstream rows;
    private final BitSet columns;
    private final JoinPlan plan;
    private final ExternalSorter unmatched;
    private final KeyEncoder keys;
    private final JoinHashTable table;
    private final RowBuffer overflow;
    private final Selection selection = new Selection();
    private final ChunkBuffer selected;

    /** What is left of the chunk at hand. */
    private @Nullable Chunk pending;

    private long @Nullable [] lastKey;

    /** Takes the sorter for the rows that match nothing, if the join keeps those. */
    BuildBatches(Dstream rows, BitSet columns, JoinPlan plan, ExternalSorter unmatched) {
        this.rows = rows;
        this.columns = columns;
        this.plan = plan;
        this.unmatched = unmatched;
        this.keys = KeyEncoder.of(plan.right().keys());
        this.table = newTable();
        this.overflow = new RowBuffer(rows.schema(), columns, plan.run());
        this.selected = new ChunkBuffer(rows.schema());
    }

    JoinHashTable newTable() {
        return new JoinHashTable(rows.schema(), columns, plan.right().keys(), plan.run());
    }

    JoinHashTable table() {
        return table;
    }

    RowBuffer overflow() {
        return overflow;
    }

    /** Returns the highest key of the batch, or null if the rows have run out and it is empty. */
    long @Nullable [] lastKey() {
        return lastKey;
    }

    void advance() {
        if (plan.joinType().keepsUnmatchedRight() && lastKey != null) {
            setUnmatchedAside();
        }
        table.clear();
        overflow.clear();
        lastKey = null;
        Chunk chunk = pending != null ? pending : rows.next() ? rows.chunk() : null;
        pending = null;
        if (chunk != null) {
            table.add(chunk);
            lastKey = keys.encode(chunk.slice(chunk.size() - 1, chunk.size())).copy(0);
            takeRestOf(lastKey);
        }
        table.finish();
    }

    private void takeRestOf(long[] key) {
        for (boolean isFirst = true; pending == null && rows.next(); isFirst = false) {
            Chunk chunk = rows.chunk();
            int end = keys.encode(chunk).compare(0, key) == 0 ? keys.rangeEnd(0) : 0;
            if (isFirst) {
                table.add(chunk.slice(0, end));
            } else {
                overflow.add(chunk.slice(0, end));
            }
            pending = end < chunk.size() ? chunk.slice(end, chunk.size()) : null;
        }
    }

    private void setUnmatchedAside() {
        table.selectUnmatched(0, table.size(), selection);
        unmatched.add(selected.filter(table.rows().slice(0, table.size()), selection));
        if (overflow.size() > 0 && !table.isMatched(table.size() - 1)) {
            try (Dstream more = overflow.rows()) {
                while (more.next()) {
                    unmatched.add(more.chunk());
                }
            }
        }
    }

    void rewind() {
        pending = null;
        lastKey = null;
        unmatched.clear();
        rows.reset();
    }

    @Override
    public void close() {
        try (rows) {
            overflow.close();
        }
    }
}

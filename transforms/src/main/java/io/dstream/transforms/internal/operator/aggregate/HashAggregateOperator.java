package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups rows by their keys, with a table and a turn for each partition of them, and gives the totals at the end. */
final class HashAggregateOperator implements MorselOperator {
    /** Fewer rows are not worth starting threads for. */
    private static final long MANY_ROWS = 1 << 15;

    private final GroupLayout layout;
    private final GroupMemory memory;
    private final @Nullable GroupTable[] tables;

    /** Every morsel takes every turn, so each turn can count the rows for itself. */
    private final long[] rowsBefore;

    /** The groups, or all rows if their values are held. */
    private final Progress.Rows unread;

    private @Nullable Dstream totals;

    HashAggregateOperator(GroupLayout layout, Run run) {
        this.layout = layout;
        this.unread = Progress.of(run).heldRows();
        this.memory = GroupMemory.ofPartitions(run);
        this.tables = new GroupTable[memory.tables()];
        this.rowsBefore = new long[tables.length];
    }

    @Override
    public Schema schema() {
        return layout.totals;
    }

    @Override
    public int turns() {
        return tables.length;
    }

    @Override
    public boolean readsAll() {
        return true;
    }

    @Override
    public boolean reusesLanes() {
        return true;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Lane() {
            private final GroupBatch batch = new GroupBatch(layout, memory, tables.length);

            @Override
            public void prepare(Chunk rows) {
                batch.prepare(rows);
            }

            @Override
            public void takeTurn(int partition) {
                if (batch.has(partition)) {
                    GroupTable table = table(partition);
                    int groupsBefore = table.size();
                    table.add(batch, partition, RowNumbers.from(rowsBefore[partition]));
                    unread.add(layout.holdsValues() ? 0 : table.size() - groupsBefore);
                }
                if (partition == 0 && layout.holdsValues()) {
                    unread.add(batch.rows().size());
                }
                rowsBefore[partition] += batch.rows().size();
            }

            @Override
            public @Nullable Chunk output() {
                return null;
            }
        };
    }

    private GroupTable table(int partition) {
        GroupTable table = tables[partition];
        if (table == null) {
            table = new GroupTable(layout, memory, tables.length, 0);
            tables[partition] = table;
        }
        return table;
    }

    @Override
    public Dstream finish() {
        List<GroupTable> used = new ArrayList<>();
        List<GroupOverflow> overflows = new ArrayList<>();
        for (GroupTable table : tables) {
            if (table != null) {
                used.add(table);
            }
        }
        if (rowsBefore[0] < MANY_ROWS) {
            used.forEach(GroupTable::complete);
        } else {
            memory.forEach(used.size(), index -> used.get(index).complete());
        }
        boolean isInMemory = true;
        for (GroupTable table : used) {
            isInMemory &= table.isInMemory();
            GroupOverflow overflow = table.overflow();
            if (overflow != null) {
                overflows.add(overflow);
            }
        }
        totals = isInMemory
                ? MorselScan.of(new GroupScan(used, layout, memory.budget(), unread), memory.run())
                : GroupOverflow.merge(used, overflows, layout, memory);
        if (!isInMemory) {
            unread.setLeft(0);
        }
        return totals;
    }

    @Override
    public void rewind() {
        unread.setLeft(0);
        if (totals != null) {
            totals.close();
            totals = null;
        }
        Arrays.fill(tables, null);
        Arrays.fill(rowsBefore, 0);
        memory.clear();
    }

    @Override
    public void close() {
        rewind();
    }
}

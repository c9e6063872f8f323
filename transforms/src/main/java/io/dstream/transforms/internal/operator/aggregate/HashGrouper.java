package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.operator.sort.GroupGatherer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group for each key in each segment. Once the table is full, the groups in it go on as before, and the rows of new ones
 * are set aside. All of those appeared later, and no group is split, so neither the order nor any sum changes.
 */
final class HashGrouper implements Grouper {
    private static final int MAX_ROWS_AT_ONCE = 4096;

    private final Aggregation aggregation;
    private final Run run;
    private final int[] positions;
    private final KeyEncoder keys;
    private final KeyHashTable table;
    private final MemoryReservation allowance;
    private final AsyncGroupAdder adder;
    private final Selection rows = new Selection();
    private final ChunkBuffer selected;

    /** Starts low, so that even a few huge keys are noticed before they fill the memory. */
    private int rowsAtOnce = 2;

    private @Nullable GroupGatherer overflow;

    HashGrouper(Aggregation aggregation, int[] positions, Run run) {
        Schema schema = aggregation.argumentSchema();
        List<SortKey> columns = SortKey.ascending(positions);
        if (schema.isSegmented()) {
            columns.add(new SortKey(schema.size(), false));
        }
        this.aggregation = aggregation;
        this.run = run;
        this.positions = positions;
        this.keys = new KeyEncoder(columns);
        this.table = new KeyHashTable(run);
        this.allowance = MemoryBudget.of(run).newReservation();
        this.adder = new AsyncGroupAdder(aggregation, run);
        this.selected = new ChunkBuffer(schema);
    }

    @Override
    public void add(Chunk arguments) {
        for (int from = 0; from < arguments.size(); ) {
            int count = Math.min(arguments.size() - from, overflow == null ? rowsAtOnce : MAX_ROWS_AT_ONCE);
            Chunk some = arguments.slice(from, from + count);
            from += count;
            if (overflow != null) {
                addKnown(some, overflow);
                continue;
            }
            adder.add(some, table.add(keys.encode(some)), table.size());
            if (allowance.hold(table.bytes() + adder.bytes())) {
                rowsAtOnce = Math.min(2 * rowsAtOnce, MAX_ROWS_AT_ONCE);
            } else {
                overflow = new GroupGatherer(aggregation.argumentSchema(), positions, List.of(), run);
            }
        }
    }

    private void addKnown(Chunk some, GroupGatherer others) {
        int[] groups = table.find(keys.encode(some));
        rows.selectAll(some.size());
        rows.keepIf(row -> groups[row] == KeyHashTable.ABSENT);
        others.add(selected.filter(some, rows));

        rows.selectAll(some.size());
        rows.keepIf(row -> groups[row] != KeyHashTable.ABSENT);
        for (int index = 0; index < rows.size(); index++) {
            groups[index] = groups[rows.get(index)];
        }
        adder.add(selected.filter(some, rows), groups, table.size());
    }

    @Override
    public int count() {
        return table.size();
    }

    @Override
    public int complete() {
        adder.finish();
        return count();
    }

    @Override
    public @Nullable GroupGatherer startOver() {
        adder.abandon();
        GroupGatherer others = overflow;
        overflow = null;
        table.clear();
        aggregation.clear();
        // Both keep their arrays for the next segment, unless those are large.
        allowance.hold(table.bytes() + aggregation.bytes());
        return others;
    }

    @Override
    public void release() {
        allowance.release();
    }
}

package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import java.util.Arrays;
import java.util.List;

/**
 * Brings together the rows with equal keys in each segment, with the groups in order of first appearance. One sort finds
 * the first row of each group, and another orders the rows by it.
 */
public final class GroupGatherer {
    private final Schema schema;
    private final RowNumbering numbering;
    private final List<SortKey> keys;
    private final ExternalSorter byKey;
    private final ExternalSorter byFirstRow;
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);

    /** Creates an empty one for all columns. The rows of a group are sorted by more keys, and otherwise keep their order. */
    public GroupGatherer(Schema rows, int[] keyPositions, List<SortKey> withinGroups, Run run) {
        List<SortKey> order = SortKey.ascending(rows.size());
        order.addAll(withinGroups);
        schema = rows.segmentedBy(List.of());
        numbering = new RowNumbering(rows);
        keys = numbering.withinSegments(keyPositions);
        byKey = new ExternalSorter(numbering.schema(), numbering.withNumbers(Request.allColumns(rows)), keys, run);
        byFirstRow = new ExternalSorter(schema, Request.allColumns(rows), order, run);
    }

    /** Returns the groups of a whole stream. */
    public Dstream over(Dstream input, Run run) {
        return new BlockingOperator(input, schema, run) {
            @Override
            protected Dstream absorb(Dstream rows) {
                while (rows.next()) {
                    add(rows.chunk());
                }
                return groups();
            }

            @Override
            protected void free() {
                clear();
            }
        };
    }

    /** Takes a copy of the next rows. */
    public void add(Chunk rows) {
        byKey.add(numbering.number(rows, byKey.size(), numbers));
    }

    /** Returns, once, the rows with a segment for each group. They are valid until they are cleared. */
    public Dstream groups() {
        sortByFirstRow();
        byKey.clear();
        return byFirstRow.sorted();
    }

    private void sortByFirstRow() {
        KeyChanges changes = new KeyChanges(keys);
        long first = 0;
        try (Dstream sorted = byKey.sorted()) {
            while (sorted.next()) {
                Chunk chunk = sorted.chunk();
                boolean[] starts = changes.next(chunk);
                LongColumn rows = (LongColumn) chunk.column(numbering.row());
                long[] firsts = numbers.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    first = starts[row] ? rows.raw(row) : first;
                    firsts[row] = first;
                }
                Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
                byFirstRow.add(Chunk.of(schema, chunk.size(), columns, numbers.column()));
            }
        }
    }

    /** Removes all rows, and frees their memory and files. */
    public void clear() {
        try (byKey) {
            byFirstRow.clear();
        }
    }
}

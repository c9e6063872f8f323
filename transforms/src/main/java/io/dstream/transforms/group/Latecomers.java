package io.dstream.transforms.group;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.spill.KeyChanges;
import io.dstream.spill.SortKey;
import io.dstream.spill.Sorter;
import io.dstream.transforms.order.Numbering;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of groups that found no room in memory. Once all are added, it is a stream with a segment for each group, in
 * order of first appearance: one sort finds the first row of each, and another orders them by it.
 */
final class Latecomers extends BaseDstream {
    private final Numbering numbering;
    private final List<SortKey> keys;
    private final Sorter byKey;
    private final Sorter byFirstRow;
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
    private @Nullable Dstream groups;

    Latecomers(Schema rows, int[] keyPositions, Run run) {
        super(rows.segmentedBy(List.of()));
        numbering = new Numbering(rows);
        keys = numbering.withinSegments(keyPositions);
        byKey = new Sorter(numbering.schema(), numbering.withNumbers(Request.allColumns(rows)), keys, run);
        byFirstRow = new Sorter(schema(), Request.allColumns(rows), SortKey.ascending(rows.size()), run);
    }

    void add(Chunk rows) {
        byKey.add(numbering.number(rows, byKey.size(), numbers));
    }

    @Override
    protected @Nullable Chunk produce() {
        if (groups == null) {
            sortByFirstRow();
            byKey.clear();
            groups = byFirstRow.sorted();
        }
        return groups.next() ? groups.chunk() : null;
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
                Column[] columns = Arrays.copyOf(chunk.columns(), schema().size());
                byFirstRow.add(Chunk.of(schema(), chunk.size(), columns, numbers.column()));
            }
        }
    }

    @Override
    protected void rewind() {
        if (groups != null) {
            groups.reset();
        }
    }

    @Override
    protected void release() {
        try (byKey) {
            byFirstRow.close();
        }
    }
}

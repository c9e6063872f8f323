package io.dstream.transforms.internal.operator.sort;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.hash.SortKey;
import java.util.List;

/** Makes a segment of the rows of each key, by a {@link GroupGatherer}. */
public final class GatherOperator extends BlockingOperator {
    private final GroupGatherer gatherer;

    /** Gathers all columns of a stream by some keys, and sorts each group by others. */
    public GatherOperator(Dstream input, int[] keyPositions, List<SortKey> withinGroups, Run run) {
        super(input, input.schema().segmentedBy(List.of()), run);
        gatherer = new GroupGatherer(input.schema(), keyPositions, withinGroups, run);
    }

    @Override
    protected Dstream absorb(Dstream rows) {
        while (rows.next()) {
            gatherer.add(rows.chunk());
        }
        return gatherer.groups();
    }

    @Override
    protected void free() {
        gatherer.clear();
    }
}

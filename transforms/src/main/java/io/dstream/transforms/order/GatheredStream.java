package io.dstream.transforms.order;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.spill.SortKey;
import java.util.List;

/** A stream as a {@link Gatherer} gives it back. */
public final class GatheredStream extends BlockingStream {
    private final Gatherer gatherer;

    /** Gathers all columns of a stream by some keys, and sorts each group by others. */
    public GatheredStream(Dstream input, int[] keyPositions, List<SortKey> withinGroups, Run run) {
        super(input, input.schema().segmentedBy(List.of()), run);
        gatherer = new Gatherer(input.schema(), keyPositions, withinGroups, run);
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

package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.transforms.internal.function.aggregate.GroupRanges;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.operator.sort.GroupGatherer;
import org.jspecify.annotations.Nullable;

/** A group for each segment. A stream without segments is one group, even if it has no rows. */
final class SegmentGrouper implements Grouper {
    private final Aggregation aggregation;
    private final boolean segmented;
    private final GroupRanges ranges = new GroupRanges();
    private int count;
    private long segment;

    SegmentGrouper(Aggregation aggregation, boolean segmented) {
        this.aggregation = aggregation;
        this.segmented = segmented;
    }

    @Override
    public void add(Chunk arguments) {
        ranges.clear();
        for (int row = 0; row < arguments.size(); ) {
            long next = segmented ? arguments.segments().raw(row) : 0;
            count += count == 0 || next != segment ? 1 : 0;
            segment = next;
            row = arguments.segmentEnd(row);
            ranges.add(row, count - 1);
        }
        aggregation.add(arguments, ranges);
    }

    @Override
    public int count() {
        return segmented ? count : 1;
    }

    @Override
    public @Nullable GroupGatherer startOver() {
        count = 0;
        aggregation.clear();
        return null;
    }
}

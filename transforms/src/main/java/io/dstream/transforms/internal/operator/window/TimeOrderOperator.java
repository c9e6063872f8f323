package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.FallibleOperator;
import io.dstream.transforms.internal.operator.SegmentPositions;

/** Passes rows on, and fails at the first whose time is before an earlier one of its segment. */
public final class TimeOrderOperator extends FallibleOperator {
    private final int position;
    private final SegmentPositions depths = new SegmentPositions();
    private long latest;

    public TimeOrderOperator(Dstream rows, int position) {
        super(rows, rows.schema());
        this.position = position;
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        Column times = chunk.column(position);
        long[] before = depths.of(chunk);
        for (int row = 0; row < chunk.size(); row++) {
            latest = before[row] == 0 ? Long.MIN_VALUE : latest;
            long time = Timeline.isMissing(times, row) ? latest : Ordinals.of(times, row);
            if (time < latest) {
                failAt(
                        row,
                        names().get(position),
                        "time runs backward, to " + times.text(row) + ". Sort the rows by this column first.");
                return chunk.slice(0, row);
            }
            latest = time;
        }
        return chunk;
    }
}

package io.dstream.transforms.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.transforms.step.Depths;
import io.dstream.transforms.step.FallibleTransform;

/** Passes rows on, and fails at the first whose time is before an earlier one of its segment. */
final class InTimeOrder extends FallibleTransform {
    private final int position;
    private final Depths depths = new Depths();
    private long latest;

    InTimeOrder(Dstream rows, int position) {
        super(rows, rows.schema());
        this.position = position;
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        Column times = chunk.column(position);
        long[] before = depths.of(chunk);
        for (int row = 0; row < chunk.size(); row++) {
            latest = before[row] == 0 ? Long.MIN_VALUE : latest;
            long time = Timeline.isMissing(times, row) ? latest : Timeline.at(times, row);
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

package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Source;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/** The scan of one side, laid out as its {@link Columns} say. */
final class SideScan extends Transform {
    private final Side side;
    private final Columns columns;
    private @Nullable LongColumn segments;

    SideScan(Side side, Source source, Columns columns, Run run) {
        super(columns.scan(side, source, run), columns.schema(side));
        this.side = side;
        this.columns = columns;
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        segments = chunk.schema().isSegmented() ? chunk.segments() : null;
        return columns.project(side, chunk);
    }

    /** Returns the number of the segment that a row of the current chunk is in. */
    long segment(int row) {
        return segments == null ? 0 : segments.raw(row);
    }
}

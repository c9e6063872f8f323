package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.operator.sort.GroupGatherer;
import io.dstream.transforms.step.Transform;
import org.jspecify.annotations.Nullable;

/**
 * Feeds an aggregation, and empties it whenever segments have ended. Its chunks have no columns, and a row for each group
 * whose result the aggregation is ready to give.
 */
final class AggregateOperator extends Transform {
    /** Bounds the state, however many segments a chunk has. */
    private static final int MAX_SEGMENTED_ROWS = 8192;

    private static final int MAX_RESULTS_AT_ONCE = 8192;

    private final Aggregation aggregation;
    private final Grouper groups;
    private final MemoryBudget budget;
    private final boolean segmented;
    private @Nullable Chunk chunk;
    private int row;

    /** The segment of the last row that was added. */
    private long segment;

    private int complete;
    private int handedOut;
    private boolean ended;

    /** The rows of the groups that found no room, and what goes through them after the others are handed out. */
    private @Nullable GroupGatherer overflow;

    private @Nullable AggregateOperator late;

    AggregateOperator(Dstream arguments, Aggregation aggregation, Grouper groups, MemoryBudget budget) {
        super(arguments, Schema.of());
        this.aggregation = aggregation;
        this.groups = groups;
        this.budget = budget;
        this.segmented = arguments.schema().isSegmented();
    }

    @Override
    protected @Nullable Chunk produce() {
        while (handedOut == complete) {
            if (complete > 0) {
                startOver();
                late = overflow == null
                        ? null
                        : new AggregateOperator(
                                overflow.groups(), aggregation, new SegmentGrouper(aggregation, true), budget);
            }
            if (late != null && late.next()) {
                return late.chunk();
            }
            closeOverflow();
            if (ended) {
                return null;
            }
            feed();
        }
        int count =
                aggregation.select(handedOut, Math.min(complete - handedOut, budget.chunkRows(MAX_RESULTS_AT_ONCE)));
        handedOut += count;
        return Chunk.of(schema(), count, new Column[0], null);
    }

    /** Adds rows up to the start of a segment, which completes all groups, or else as many as are at hand. */
    private void feed() {
        if (chunk == null || row == chunk.size()) {
            chunk = nextInput();
            row = 0;
        }
        if (chunk == null) {
            ended = true;
            complete = groups.complete();
            return;
        }
        int limit = segmented ? Math.min(chunk.size(), row + MAX_SEGMENTED_ROWS) : chunk.size();
        int end = segmented ? lastSegmentStart(chunk.segments(), limit) : limit;
        groups.add(chunk.slice(row, end));
        row = end;
        complete = end < limit ? groups.complete() : 0;
    }

    /** Returns where the last segment before a limit starts, or the limit if that ends no other. */
    private int lastSegmentStart(LongColumn segments, int limit) {
        long open = groups.count() == 0 ? segments.raw(row) : segment;
        segment = segments.raw(limit - 1);
        int start = limit;
        while (segment != open && start > row && segments.raw(start - 1) == segment) {
            start--;
        }
        return start;
    }

    private void startOver() {
        complete = 0;
        handedOut = 0;
        overflow = groups.startOver();
    }

    private void closeOverflow() {
        late = null;
        if (overflow != null) {
            overflow.clear();
            overflow = null;
        }
    }

    @Override
    protected void forget() {
        closeOverflow();
        startOver();
        closeOverflow();
        chunk = null;
        ended = false;
    }

    @Override
    protected void release() {
        try {
            forget();
        } finally {
            groups.release();
            super.release();
        }
    }
}

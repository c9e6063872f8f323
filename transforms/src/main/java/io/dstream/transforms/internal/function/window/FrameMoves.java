package io.dstream.transforms.internal.function.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Selection;
import io.dstream.transforms.internal.operator.SegmentPositions;
import org.jspecify.annotations.Nullable;

/**
 * How a frame moves at each row of a chunk. Rows are pending until they enter it, and enter and leave in their order. A
 * row with no time is in no frame and has none.
 */
public final class FrameMoves {
    /** In place of a number of rows to skip, says that the segment goes on. */
    static final int GOES_ON = -1;

    private final MovingFrame frame;
    private final @Nullable Timeline timeline;
    private final SegmentPositions depths = new SegmentPositions();

    /** The rows of the chunk that have a place in frames. */
    final Selection members = new Selection();

    /** Where a segment starts, the rows that were still pending in the one before. */
    int[] skips = {};

    int[] enters = {};
    int[] leaves = {};

    /** Whether the frame is full enough for a result. */
    boolean[] counts = {};

    int size;
    private long held;
    private int pending;

    // With a span, the times of the rows that are held or pending.
    private long[] times = {};
    private int oldest;
    private int end;

    /** Takes a timeline if the frame has a span. */
    public FrameMoves(MovingFrame frame, @Nullable Timeline timeline) {
        this.frame = frame;
        this.timeline = timeline;
    }

    /** Works out the moves of the next chunk, given its times if there is a span. */
    public void plan(Chunk chunk, @Nullable Column column) {
        size = chunk.size();
        if (skips.length < size) {
            skips = new int[size + size / 4];
            enters = new int[skips.length];
            leaves = new int[skips.length];
            counts = new boolean[skips.length];
        }
        members.selectAll(size);
        if (column != null && timeline != null) {
            members.removeMissing(column);
            byTime(depths.of(chunk), column, timeline);
        } else {
            byRows(depths.of(chunk));
        }
    }

    private void byRows(long[] before) {
        for (int row = 0; row < size; row++) {
            start(row, before[row]);
            enters[row] = frame.excludesCurrent() ? pending : 1;
            pending = frame.excludesCurrent() ? 1 : 0;
            finish(row, held + enters[row] > frame.rows() ? 1 : 0);
        }
    }

    private void byTime(long[] before, Column column, Timeline line) {
        for (int row = 0; row < size; row++) {
            start(row, before[row]);
            if (Timeline.isMissing(column, row)) {
                enters[row] = 0;
                leaves[row] = 0;
                counts[row] = false;
                continue;
            }
            long time = Ordinals.of(column, row);
            boolean isTie = oldest < end && times[end - 1] == time;
            enters[row] = !frame.excludesCurrent() ? 1 : isTie ? 0 : pending;
            pending += 1 - enters[row];
            remember(time);
            int first = oldest;
            while (times[oldest] != time && line.compareWithReach(times[oldest], time) >= 0) {
                oldest++;
            }
            finish(row, oldest - first);
        }
    }

    private void start(int row, long before) {
        skips[row] = before == 0 ? pending : GOES_ON;
        if (before == 0) {
            held = 0;
            pending = 0;
            oldest = end;
        }
    }

    private void finish(int row, int leaving) {
        leaves[row] = leaving;
        held += enters[row] - leaving;
        counts[row] = held >= frame.fewestRows();
    }

    private void remember(long time) {
        if (end == times.length) {
            int live = end - oldest;
            long[] room = live < times.length / 2 ? times : new long[2 * live + 16];
            System.arraycopy(times, oldest, room, 0, live);
            times = room;
            oldest = 0;
            end = live;
        }
        times[end++] = time;
    }
}

package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.LongColumn;

/** Finds where the segments at the two ends of a chunk stop, by halving, since their numbers never fall. */
public final class SegmentEdges {
    private SegmentEdges() {}

    /** Returns the row after the first segment. */
    public static int firstEnd(Chunk chunk) {
        return chunk.schema().isSegmented()
                ? rowsUpTo(chunk.segments(), chunk.segments().raw(0))
                : chunk.size();
    }

    /** Returns the first row of the last segment. */
    public static int lastStart(Chunk chunk) {
        return chunk.schema().isSegmented()
                ? rowsUpTo(chunk.segments(), chunk.segments().raw(chunk.size() - 1) - 1)
                : 0;
    }

    private static int rowsUpTo(LongColumn segments, long last) {
        int low = 0;
        for (int high = segments.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (segments.raw(middle) <= last) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.Selection;

/** Counts, across chunks, how many rows of its own segment come before each row, up to a limit. */
final class SegmentDepths {
    private final int limit;
    private final Selection rows = new Selection();
    private int[] depths = {};
    private int nextDepth;
    private long lastSegment;

    SegmentDepths(int limit) {
        this.limit = limit;
    }

    /** Returns the depth of each row of the next chunk. An unsegmented stream is one segment. */
    int[] of(Chunk chunk) {
        int size = chunk.size();
        if (depths.length < size) {
            depths = new int[size + (size >> 2)];
        }
        LongColumn segments = chunk.schema().isSegmented() ? chunk.segments() : null;
        int depth = nextDepth;
        long last = lastSegment;
        for (int row = 0; row < size; row++) {
            long segment = segments == null ? 0 : segments.raw(row);
            depth = segment == last ? depth : 0;
            depths[row] = depth;
            depth = Math.min(depth + 1, limit);
            last = segment;
        }
        nextDepth = depth;
        lastSegment = last;
        return depths;
    }

    /** Returns the rows, among the first ones of the latest chunk, that have as many before them as the limit. */
    Selection rowsAtLimit(int count) {
        rows.clear();
        for (int row = 0; row < count; row++) {
            if (depths[row] == limit) {
                rows.add(row);
            }
        }
        return rows;
    }

    void forget() {
        nextDepth = 0;
    }
}

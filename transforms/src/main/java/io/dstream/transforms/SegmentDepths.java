package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.LongColumn;

/** Counts, across chunks, how many rows of its own segment come before each row, up to a limit. */
final class SegmentDepths {
    private final int limit;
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

    void forget() {
        nextDepth = 0;
    }
}

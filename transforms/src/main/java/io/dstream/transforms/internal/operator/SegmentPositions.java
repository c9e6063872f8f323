package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import org.jspecify.annotations.Nullable;

/** Counts, across chunks, how many rows of its own segment come before each row. */
public final class SegmentPositions {
    private long[] depths = {};
    private long next;
    private long segment;

    /** Returns the depths of the rows of the next chunk. The array is used again. */
    public long[] of(Chunk chunk) {
        return of(chunk.schema().isSegmented() ? chunk.segments() : null, chunk.size());
    }

    /** Does the same given the numbers of the segments, or null if there is just one. */
    public long[] of(@Nullable LongColumn segments, int size) {
        if (depths.length < size) {
            depths = new long[size + size / 4];
        }
        long depth = next;
        long last = segment;
        for (int row = 0; row < size; row++) {
            long number = segments == null ? 0 : segments.raw(row);
            depth = number == last ? depth : 0;
            depths[row] = depth++;
            last = number;
        }
        next = depth;
        segment = last;
        return depths;
    }

    /** Goes back to before the first row. */
    public void forget() {
        next = 0;
    }
}

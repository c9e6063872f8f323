package io.dstream.transforms.window;

import io.dstream.Chunk;
import io.dstream.LongColumn;
import org.jspecify.annotations.Nullable;

/** Counts, across chunks, how many rows of its own segment come before each row. */
final class Depths {
    private long[] depths = {};
    private long next;
    private long segment;

    /** Returns the depths of the rows of the next chunk. The array is used again. */
    long[] of(Chunk chunk) {
        return of(chunk.schema().isSegmented() ? chunk.segments() : null, chunk.size());
    }

    /** Does the same given the numbers of the segments, or null if there is just one. */
    long[] of(@Nullable LongColumn segments, int size) {
        if (depths.length < size) {
            depths = new long[size + size / 4];
        }
        for (int row = 0; row < size; row++) {
            long number = segments == null ? 0 : segments.raw(row);
            depths[row] = number == segment ? next : 0;
            next = depths[row] + 1;
            segment = number;
        }
        return depths;
    }
}

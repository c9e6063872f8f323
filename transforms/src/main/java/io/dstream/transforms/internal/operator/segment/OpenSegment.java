package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;

/** The segment in which the rows so far end, and how many of them it has. Lanes use it in their turns. */
final class OpenSegment {
    private long number;
    private long rows;

    /**
     * Moves on past a chunk, and returns how many earlier rows its first segment has.
     *
     * @param depths for each row, how many rows of its segment come before it within the chunk
     */
    long pass(Chunk chunk, long[] depths) {
        boolean isSegmented = chunk.schema().isSegmented();
        int last = chunk.size() - 1;
        long before = !isSegmented || chunk.segments().raw(0) == number ? rows : 0;
        number = isSegmented ? chunk.segments().raw(last) : 0;
        rows = depths[last] + 1 + (depths[last] == last ? before : 0);
        return before;
    }

    void forget() {
        rows = 0;
    }
}

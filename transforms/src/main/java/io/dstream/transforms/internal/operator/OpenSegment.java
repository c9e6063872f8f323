package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;

/** The segment in which the rows so far end, and how many of them it has. Lanes use it in their turns. */
public final class OpenSegment {
    private long number;
    private long rows;

    /** Moves on past a chunk, and returns how many earlier rows its first segment has. */
    public long pass(Chunk chunk) {
        boolean isSegmented = chunk.schema().isSegmented();
        int lastStart = SegmentEdges.lastStart(chunk);
        long before = !isSegmented || chunk.segments().raw(0) == number ? rows : 0;
        number = isSegmented ? chunk.segments().raw(lastStart) : 0;
        rows = (lastStart == 0 ? before : 0) + chunk.size() - lastStart;
        return before;
    }

    public long rows() {
        return rows;
    }

    public void forget() {
        rows = 0;
    }
}

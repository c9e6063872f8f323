package io.dstream.transforms.internal.operator.join.range;

import io.dstream.Chunk;

/** Lists, for one lane, the held rows that have the key of each probing row and lie within its bounds. */
public interface Candidates {
    /** Takes some rows with the numbers of their keys, which it may change. */
    void prepare(Chunk rows, int[] keys);

    /** Turns to one of those rows. */
    void start(int row);

    /** Tells whether that row has more candidates. */
    boolean hasNext();

    /** Puts its next candidates into a stretch of an array, and returns where they end. */
    int next(int[] heldRows, int from, int to);
}

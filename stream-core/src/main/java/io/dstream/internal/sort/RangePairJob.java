package io.dstream.internal.sort;

import io.dstream.Chunk;

/** What one lane does with the rows that two sorters have in one range of keys after another. */
public interface RangePairJob {
    /**
     * Takes the sorted rows of a range, on any thread. They stay valid until it is delivered. Rows with the first or the last key
     * may lie in the neighbouring ranges too.
     */
    void prepare(Chunk left, Chunk right);

    /** Follows on the caller's thread, in the order of the ranges. */
    void deliver();
}

package io.dstream.sources.internal.block;

import io.dstream.Chunk;

/** What one lane of a pass over text does with each of its blocks. */
public interface BlockJob<B extends TextBlock> {
    /** Works on a block, on any thread, and returns the rows that it makes of it. */
    Chunk process(B block);

    /** Runs on the caller's thread, in the order of the blocks, before the rows are handed on. */
    default void deliver(B block) {}

    /** Runs on the caller's thread once the rows have been read, before any fault of the block is thrown. */
    default void finish(B block) {}
}

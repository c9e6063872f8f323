package io.dstream.sources.internal.io;

import io.dstream.Chunk;
import org.jspecify.annotations.Nullable;

/** What one lane of a pass over text does with each of its blocks. */
public interface BlockJob<B extends TextBlock> {
    /** Works on a block, on any thread, and returns the rows that it makes of it, if any. */
    @Nullable
    Chunk process(B block);

    /** Runs on the caller's thread, in the order of the blocks, before the rows are handed on. */
    void deliver(B block);

    /** Runs on the caller's thread once the rows have been read, before any fault of the block is thrown. */
    default void finish(B block) {}
}

package io.dstream.transforms.internal.operator.window.held;

import org.jspecify.annotations.Nullable;

/** Held rows, block by block. The caller's thread calls it. */
public interface Blocks {
    /** Returns the next block, or null at the end. A failure of the input is thrown after all rows that have their results. */
    @Nullable
    Block next();

    /** Tells whether the next block may be asked for before those so far have been read. */
    default boolean mayReadAhead() {
        return true;
    }

    default void rewind() {}

    default void close() {}
}

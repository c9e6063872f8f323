package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import org.jspecify.annotations.Nullable;

/** A way to join left rows with a right table that it has taken in. Each gives the same rows in the same order. */
interface JoinStrategy extends AutoCloseable {
    /** Returns more of what becomes of the left rows, perhaps no rows, or null at their end. */
    @Nullable
    Chunk nextJoined();

    /** Returns, after that end, more of the right rows that matched nothing, perhaps none, or null at their end. */
    @Nullable
    Chunk nextUnmatched();

    /** Goes back to the first left row. */
    void rewind();

    @Override
    void close();
}

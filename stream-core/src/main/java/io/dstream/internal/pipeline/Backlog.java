package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import org.jspecify.annotations.Nullable;

/** Keeps the chunks that a pipeline has made before anyone asked for them. */
public interface Backlog {
    /** Takes a chunk, and tells whether the pipeline may go on. If not, the chunk stays valid until it has been given back. */
    boolean add(Chunk chunk);

    /** Returns the next chunk, valid until the next call, or null if none is left. */
    @Nullable
    Chunk next();

    /** Gives its share of the budget back. */
    void release();
}

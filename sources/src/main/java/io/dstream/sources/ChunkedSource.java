package io.dstream.sources;

import io.dstream.Source;
import io.dstream.internal.pipeline.ChunkSizes;

/**
 * A reader whose size of chunk can be set. It is immutable.
 *
 * @param <S> the reader itself
 */
public abstract class ChunkedSource<S extends ChunkedSource<S>> implements Source, Cloneable {
    private int chunkSize = DEFAULT_CHUNK_SIZE;

    /** Starts with the default size. */
    protected ChunkedSource() {}

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public final S chunkSize(int rows) {
        S copy = copy();
        ((ChunkedSource<S>) copy).chunkSize = ChunkSizes.requirePositive(rows);
        return copy;
    }

    @Override
    public final int chunkSize() {
        return chunkSize;
    }

    @Override
    public abstract String inputName();

    @Override
    public String toString() {
        return "read " + inputName();
    }

    /** Returns a copy, which may be changed until it is handed out. */
    @SuppressWarnings("unchecked") // A clone has the class of its original.
    final S copy() {
        try {
            return (S) super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}

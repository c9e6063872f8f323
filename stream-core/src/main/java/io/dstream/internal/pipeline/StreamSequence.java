package io.dstream.internal.pipeline;

import io.dstream.Dstream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams that follow each other, and that are chosen when their time comes. A join, for one, builds its table and only then
 * knows which side to probe with. It owns the streams, and the caller's thread calls it.
 */
public interface StreamSequence {
    /** Returns the next stream, at its start, or null if there is none. The one before has been read to its end. */
    @Nullable
    Dstream next();

    /** Returns the number of rows in all streams, or -1 if it is not known. */
    default long numObs() {
        return -1;
    }

    /**
     * Offers a filter before the first stream is asked for, and tells whether the streams will have only the rows that pass. If not,
     * they may still lack some that fail.
     */
    default boolean takeFilter(Supplier<ScanFilter> filter) {
        return false;
    }

    /** Goes back to before the first stream. */
    void rewind();

    void close();
}

package io.dstream.internal.pipeline;

import io.dstream.Dstream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams that follow each other, and that are chosen when their time comes. A join, for one, builds its table and only then
 * knows which side to probe with. It owns the streams, and the caller's thread calls it.
 */
public interface StreamSequence {
    /** Returns some streams as a sequence that does not own them. Closing a scan of it stops the work on them, and leaves them open. */
    static StreamSequence borrowing(Dstream... streams) {
        return new StreamSequence() {
            private int given;

            @Override
            public @Nullable Dstream next() {
                return given < streams.length ? streams[given++] : null;
            }

            @Override
            public void rewind() {
                given = 0;
                for (Dstream stream : streams) {
                    stream.reset();
                }
            }

            @Override
            public void close() {}
        };
    }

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

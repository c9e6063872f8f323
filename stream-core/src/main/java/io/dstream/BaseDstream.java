package io.dstream;

import io.dstream.internal.exec.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the promises of {@link Dstream} for a subclass that only produces chunks: it skips empty ones, counts rows, and
 * repeats a failure rather than going on without the rows that failed.
 */
public abstract class BaseDstream implements Dstream {
    private final Schema schema;
    private @Nullable Chunk current;
    private @Nullable Throwable failure;
    private long rowsSoFar;
    private long total = -1;
    private boolean ended;
    private volatile boolean closed;

    /** Creates a stream with the given columns. */
    protected BaseDstream(Schema schema) {
        this.schema = schema;
    }

    /** Returns the next chunk, which may be empty, or null at the end. It is not called again until a rewind. */
    protected abstract @Nullable Chunk produce();

    /** Goes back to the start. */
    protected abstract void rewind();

    /** Frees threads and files. It is called once. */
    protected void release() {}

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final boolean next() {
        requireOpen();
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        current = null;
        try {
            while (current == null && !ended) {
                Failures.requireUninterrupted(Thread.currentThread());
                accept(produce());
                // Another thread may have closed the stream meanwhile, which must not pass for its end.
                requireOpen();
            }
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        }
        return !ended;
    }

    private void accept(@Nullable Chunk chunk) {
        if (chunk == null) {
            ended = true;
            total = rowsSoFar;
        } else if (chunk.size() > 0) {
            current = chunk;
            rowsSoFar += chunk.size();
        }
    }

    @Override
    public final Chunk chunk() {
        Chunk chunk = current;
        if (chunk == null) {
            requireOpen();
            throw new IllegalStateException("There is no current chunk: next() must first return true.");
        }
        return chunk;
    }

    @Override
    public final void reset() {
        requireOpen();
        current = null;
        failure = null;
        rowsSoFar = 0;
        ended = false;
        try {
            rewind();
        } catch (Throwable thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    @Override
    public long numObs() {
        return total;
    }

    @Override
    public final void close() {
        if (!closed) {
            closed = true;
            current = null;
            release();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The stream is closed.");
        }
    }
}

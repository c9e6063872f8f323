package io.dstream.sources.internal.codec;

import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.Workers;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reading that a worker does ahead of its turn if one comes free, and that whoever needs it does otherwise. So it is only waited
 * for while a thread is at it. Its owner may move between threads, and calls one of its methods, once.
 */
public final class Prefetch<T> {
    private final Workers workers;
    private final IOSupplier<T> reading;
    private final Runnable task = this::read;
    private final Semaphore done = new Semaphore(0);
    private @Nullable T result;
    private @Nullable Throwable failure;

    public Prefetch(Workers workers, IOSupplier<T> reading) {
        this.workers = workers;
        this.reading = reading;
        workers.enqueue(task);
        workers.recruit();
    }

    private void read() {
        try {
            result = reading.get();
        } catch (Throwable thrown) {
            failure = thrown;
        } finally {
            done.release();
        }
    }

    /** Returns the result, or throws what the reading threw. */
    public T get() throws IOException {
        if (workers.withdraw(task)) {
            read();
        }
        done.acquireUninterruptibly();
        if (failure instanceof IOException unreadable) {
            throw unreadable;
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return Objects.requireNonNull(result);
    }

    /** Returns the result if there already is one, or soon will be. No thread is at it afterwards. */
    public @Nullable T cancel() {
        if (!workers.withdraw(task)) {
            done.acquireUninterruptibly();
        }
        return result;
    }
}

package io.dstream.internal.exec;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A job for each of some indexes, which threads take in order as they come free. */
final class ParallelLoop implements Runnable {
    private final Workers workers;
    private final int count;
    private final IntConsumer job;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private int failedIndex = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    ParallelLoop(Workers workers, int count, IntConsumer job) {
        this.workers = workers;
        this.count = count;
        this.job = job;
    }

    void runAll() {
        int threads = Math.min(count, workers.threads());
        if (threads <= 1) {
            run();
        } else {
            WorkerRing<ParallelLoop> ring = new WorkerRing<>(workers, threads, () -> this);
            try {
                while (!ring.isFull()) {
                    ring.submit();
                }
                while (!ring.isEmpty()) {
                    ring.take();
                }
            } finally {
                next.set(count);
                ring.clear();
            }
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void run() {
        for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            try {
                Failures.requireUninterrupted(caller);
                workers.checkpoint();
                job.accept(index);
            } catch (Throwable thrown) {
                fail(index, thrown);
            }
        }
    }

    private synchronized void fail(int index, Throwable thrown) {
        next.set(count);
        if (index < failedIndex) {
            failedIndex = index;
            failure = thrown;
        }
    }
}

package io.dstream.internal.exec;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Threads of a user's executor. It is given no task of the run, only requests for help, so nothing waits for one that it delays or
 * drops.
 */
final class BorrowedThreads implements ThreadSupply {
    /** Turns hand tasks on within moments, and a helper that left at once would miss them. */
    private static final int IDLE_MILLIS = 1;

    /** A helper then leaves, and the next queues anew, so that a long run does not keep the executor from its other work. */
    private static final long SHIFT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final int most;
    private final BlockingQueue<Runnable> tasks;
    private final Executor executor;
    private final Profile profile;

    /** One is taken for each request until its helper leaves. */
    private final Semaphore requests;

    /** One is taken for each helper that has arrived. */
    private final Semaphore places;

    private volatile boolean isClosed;

    BorrowedThreads(int most, BlockingQueue<Runnable> tasks, Executor executor, Profile profile) {
        this.most = most;
        this.tasks = tasks;
        this.executor = executor;
        this.profile = profile;
        this.requests = new Semaphore(most);
        this.places = new Semaphore(most);
    }

    @Override
    public void recruit() {
        if (!isClosed && requests.tryAcquire()) {
            Helper helper = new Helper();
            try {
                executor.execute(helper);
            } catch (RejectedExecutionException busy) {
                requests.release();
            } finally {
                helper.isSubmitted = true;
            }
        }
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            places.acquireUninterruptibly(most);
        }
    }

    private final class Helper implements Runnable {
        private final Thread submitter = Thread.currentThread();
        volatile boolean isSubmitted;

        @Override
        @SuppressWarnings("ReferenceEquality")
        public void run() {
            // The submitter may be amid a task or hold a lock, and takes tasks anyway when it has to wait.
            boolean isInPlace = !isSubmitted && Thread.currentThread() == submitter;
            if (isInPlace || !places.tryAcquire()) {
                requests.release();
                return;
            }
            try {
                work();
            } catch (InterruptedException calledAway) {
                Thread.currentThread().interrupt();
            } finally {
                profile.stopCounting();
                places.release();
                requests.release();
            }
        }

        private void work() throws InterruptedException {
            long start = System.nanoTime();
            while (!isClosed && System.nanoTime() - start < SHIFT_NANOS) {
                Runnable task = tasks.poll(IDLE_MILLIS, TimeUnit.MILLISECONDS);
                if (task == null) {
                    return;
                }
                task.run();
            }
        }
    }
}

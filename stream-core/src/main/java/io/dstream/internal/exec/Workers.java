package io.dstream.internal.exec;

import io.dstream.Run;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * The threads that the rings of one run share.
 *
 * <p>The caller counts as one of them: it takes queued tasks whenever it would otherwise wait. So two threads keep two
 * cores busy without switching, and one thread means that none is started.
 */
public final class Workers implements AutoCloseable {
    /** The start of each worker thread's name. */
    public static final String THREAD_NAME = "dstream-worker";

    private static final int IDLE_SECONDS = 2;

    final Profile profile;

    private final int threads;
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
    private final ThreadPoolExecutor pool;

    /** Creates workers that start on demand, and that end when idle so that an unclosed stream leaks none. */
    Workers(int threads, Profile profile) {
        this(threads, profile, Workers::newThread);
    }

    Workers(int threads, Profile profile, ThreadFactory factory) {
        this.profile = profile;
        this.threads = threads;
        int size = Math.max(threads - 1, 1);
        pool = new ThreadPoolExecutor(
                size, size, IDLE_SECONDS, TimeUnit.SECONDS, queue, work -> enlist(factory.newThread(work)));
        pool.allowCoreThreadTimeOut(true);
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, THREAD_NAME);
        thread.setDaemon(true);
        return thread;
    }

    private Thread enlist(Thread thread) {
        started.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
        started.add(thread);
        return thread;
    }

    public static Workers of(Run run) {
        return RunContext.of(run).workers;
    }

    /** Returns the number of threads that can work at once, the caller's included. */
    public int threads() {
        return threads;
    }

    /**
     * Does a job for each index below a count, in parallel, and returns when all are done. After a failure no more are begun, and
     * that of the lowest index is thrown.
     */
    public void forEach(int count, IntConsumer job) {
        new ParallelLoop(count, job).runOn(this);
    }

    public void enqueue(Runnable task) {
        queue.add(task);
    }

    /** Starts a thread, unless there are enough. If the system refuses one, the queued tasks are still the caller's to do. */
    public void recruit() {
        if (threads > 1) {
            pool.prestartCoreThread();
        }
    }

    /** Runs the oldest waiting task on this thread, and tells whether there was one. */
    public boolean help() {
        Runnable task = queue.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    /** Tells whether a task was withdrawn before any thread took it. */
    public boolean withdraw(Runnable task) {
        return queue.remove(task);
    }

    /** Returns when the threads have ended. An interrupt does not cut that short, and stays set. */
    @Override
    public void close() {
        pool.shutdown();
        boolean interrupted = false;
        for (Thread thread : started) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException forLater) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

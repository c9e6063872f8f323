package io.dstream.internal.exec;

import io.dstream.Run;
import io.dstream.Settings;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that the rings of one run share.
 *
 * <p>The caller counts as one of them: it takes queued tasks whenever it would otherwise wait. So two threads keep two
 * cores busy without switching, and one thread means that none is started.
 */
public final class Workers implements AutoCloseable {
    /** The start of each worker thread's name. */
    public static final String THREAD_NAME = "dstream-worker";

    final Profile profile;

    private final int threads;
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final ThreadSupply supply;
    private final @Nullable RunContext run;

    /** Creates the workers of a run. */
    Workers(Settings settings, Profile profile, RunContext run) {
        this.profile = profile;
        this.threads = settings.threads();
        this.run = run;
        Executor executor = settings.executor().orElse(null);
        this.supply = executor == null
                ? new OwnThreads(helpers(), queue, OwnThreads::newThread)
                : new BorrowedThreads(helpers(), queue, executor, profile);
    }

    Workers(int threads, Profile profile, ThreadFactory factory) {
        this.profile = profile;
        this.threads = threads;
        this.run = null;
        this.supply = new OwnThreads(helpers(), queue, factory);
    }

    private int helpers() {
        return Math.max(threads - 1, 1);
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
        new ParallelLoop(this, count, job).runAll();
    }

    /** Passes a {@linkplain RunContext#checkpoint checkpoint} of the run. */
    void checkpoint() {
        if (run != null) {
            run.checkpoint();
        }
    }

    public void enqueue(Runnable task) {
        queue.add(task);
    }

    /** Asks for a thread, unless there are enough. If none comes, the queued tasks are still the caller's to do. */
    public void recruit() {
        if (threads > 1) {
            supply.recruit();
        }
    }

    /** Tells whether any task waits for a thread. */
    public boolean hasBacklog() {
        return !queue.isEmpty();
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

    /** Returns when the threads have ended or been given back. An interrupt does not cut that short, and stays set. */
    @Override
    public void close() {
        supply.close();
    }
}

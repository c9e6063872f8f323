package io.dstream.internal.exec;

import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that start on demand, and that end when idle so that an unclosed stream leaks none. */
final class OwnThreads implements ThreadSupply {
    private static final int IDLE_SECONDS = 2;

    private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
    private final ThreadPoolExecutor pool;

    OwnThreads(int most, BlockingQueue<Runnable> tasks, ThreadFactory factory) {
        pool = new ThreadPoolExecutor(
                most, most, IDLE_SECONDS, TimeUnit.SECONDS, tasks, work -> enlist(factory.newThread(work)));
        pool.allowCoreThreadTimeOut(true);
    }

    static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, Workers.THREAD_NAME);
        thread.setDaemon(true);
        return thread;
    }

    private Thread enlist(Thread thread) {
        started.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
        started.add(thread);
        return thread;
    }

    @Override
    public void recruit() {
        pool.prestartCoreThread();
    }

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

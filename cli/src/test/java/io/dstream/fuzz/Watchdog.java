package io.dstream.fuzz;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/** Ends the JVM if the thread that made it hangs on one input. Time on the processor does not grow with the load. */
final class Watchdog extends TimerTask {
    private static final Duration MOST_WORK = Duration.ofSeconds(30);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final int MILLIS_BETWEEN_LOOKS = 500;

    private final Thread watched = Thread.currentThread();
    private long seed;
    private long workDeadline;
    private long clockDeadline;

    Watchdog() {
        watch(0);
        new Timer(true).schedule(this, 0, MILLIS_BETWEEN_LOOKS);
    }

    synchronized void watch(long nextSeed) {
        seed = nextSeed;
        workDeadline = work() + MOST_WORK.toNanos();
        clockDeadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    }

    @Override
    public synchronized void run() {
        if (work() > workDeadline || System.nanoTime() - clockDeadline > 0) {
            Fuzzer.report(seed, "It hangs", watched.getStackTrace());
            Runtime.getRuntime().halt(1);
        }
    }

    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    private long work() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(watched.getId());
    }
}

package io.dstream.internal.exec;

import io.dstream.Run;
import io.dstream.Settings;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Divides the processor time of a run's threads among its steps, if the monitor wants that. Each thread counts in one counter at
 * a time. What a step makes while its account is current, such as an operator or a task, goes on counting in that account.
 */
public final class Profile {
    /** The account of all that no step is charged with. */
    public final Account rest = new Account();

    private final @Nullable ThreadLocal<Stopwatch> stopwatches;

    /** The costs of one step. */
    public static final class Account {
        public final Counter onCaller = new Counter(this);
        public final Counter onWorkers = new Counter(this);
        private final AtomicLong spilled = new AtomicLong();
        private final List<Counter> turns = new ArrayList<>();

        public synchronized Counter inTurn(int turn) {
            while (turns.size() <= turn) {
                turns.add(new Counter(this));
            }
            return turns.get(turn);
        }

        /** Returns the time on all threads. */
        public synchronized Duration time() {
            long nanos = onCaller.nanos.get() + onWorkers.nanos.get();
            for (Counter turn : turns) {
                nanos += turn.nanos.get();
            }
            return Duration.ofNanos(nanos);
        }

        /** Returns the part of it that more threads could not shorten: the caller's, and that of the busiest turn. */
        public synchronized Duration serialTime() {
            long busiest = 0;
            for (Counter turn : turns) {
                busiest = Math.max(busiest, turn.nanos.get());
            }
            return Duration.ofNanos(onCaller.nanos.get() + busiest);
        }

        /** Returns the bytes that went to temporary files for want of memory. */
        public long spilled() {
            return spilled.get();
        }
    }

    /** The time of one kind of work of a step. */
    public static final class Counter {
        private final Account account;
        private final AtomicLong nanos = new AtomicLong();

        private Counter(Account account) {
            this.account = account;
        }
    }

    private final class Stopwatch {
        final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        Counter counter = rest.onCaller;
        long start = clock.getCurrentThreadCpuTime();

        void moveTo(Counter next) {
            long now = clock.getCurrentThreadCpuTime();
            counter.nanos.addAndGet(now - start);
            counter = next;
            start = now;
        }
    }

    /** Starts the caller's stopwatch. */
    Profile(Settings settings) {
        this.stopwatches = settings.monitor().wantsProfile() ? new ThreadLocal<>() : null;
        countIn(rest.onCaller);
    }

    public static Profile of(Run run) {
        return RunContext.of(run).profile;
    }

    public boolean isOn() {
        return stopwatches != null;
    }

    /** Returns the counter that this thread is counting in. A worker between tasks counts as parallel work of no step. */
    public Counter counter() {
        Stopwatch own = stopwatches == null ? null : stopwatches.get();
        return own == null ? rest.onWorkers : own.counter;
    }

    public Account current() {
        return counter().account;
    }

    /** Has this thread count in a counter from now on. */
    public void countIn(Counter counter) {
        if (stopwatches != null) {
            Stopwatch own = stopwatches.get();
            if (own == null) {
                own = new Stopwatch();
                stopwatches.set(own);
            }
            own.moveTo(counter);
        }
    }

    /** Stops this thread's stopwatch, since it is about to work for somebody else. */
    void stopCounting() {
        if (stopwatches != null) {
            countIn(rest.onWorkers);
            stopwatches.remove();
        }
    }

    void countSpilled(long bytes) {
        current().spilled.addAndGet(bytes);
    }
}

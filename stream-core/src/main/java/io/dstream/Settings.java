package io.dstream;

import io.dstream.internal.MemoryPool;
import io.dstream.internal.Stress;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The resources of a run. None of them changes its result. */
public final class Settings {
    private static final int MAX_THREADS = 1024;

    /** Never changed once it is here. */
    private final Values values;

    private Settings(Values values) {
        this.values = values;
    }

    /**
     * Returns a thread for each core, the system's temporary folder, notices to System.Logger, and a budget of half the heap that
     * all runs of this JVM share.
     */
    public static Settings defaults() {
        return new Settings(new Values());
    }

    private static void log(String notice) {
        System.getLogger("io.dstream").log(System.Logger.Level.WARNING, notice);
    }

    /** Returns how many threads may work at once, the caller's included. */
    public int threads() {
        return values.threads;
    }

    /** Returns the budget in bytes, which other runs may share. */
    public long memory() {
        return values.memory;
    }

    /** Returns where temporary files go. */
    public Path tempDir() {
        return values.tempDir;
    }

    /** Returns what hears the things that a user should know but are no error, once each, on the caller's thread. */
    public Consumer<String> notices() {
        return values.notices;
    }

    /** Returns what hears of each pass over the input, and of the profile. */
    public Monitor monitor() {
        return values.monitor;
    }

    /** Returns what lends threads to a run, unless it starts its own. */
    public Optional<Executor> executor() {
        return Optional.ofNullable(values.executor);
    }

    /** Returns what can stop a run. */
    public Optional<Cancellation> cancellation() {
        return Optional.ofNullable(values.cancellation);
    }

    /** Returns what hears how far a run has come. */
    public Optional<DoubleConsumer> progress() {
        return Optional.ofNullable(values.progress);
    }

    /** Returns whether sources skip unused columns and run the first steps; off only to test that it makes no difference. */
    public boolean pushdown() {
        return values.pushdown;
    }

    /** Returns these settings with another number of threads. */
    public Settings withThreads(int count) {
        if (count < 1 || count > MAX_THREADS) {
            throw new PlanException("The number of threads must be from 1 to " + MAX_THREADS + ", not " + count + ".");
        }
        Values next = new Values(values);
        next.threads = count;
        return new Settings(next);
    }

    /** Returns these settings with a memory budget that each run has to itself. */
    public Settings withMemory(long bytes) {
        return withBudget(bytes, null);
    }

    /** Returns these settings with a new memory budget, which all runs share that have them or settings made from them. */
    public Settings withSharedMemory(long bytes) {
        return withBudget(bytes, new MemoryPool(bytes));
    }

    private Settings withBudget(long bytes, @Nullable MemoryPool pool) {
        if (bytes < MemoryPool.SMALLEST_SHARE) {
            throw new PlanException("The memory budget must be at least 1 MiB (1m), not " + bytes + " bytes.");
        }
        Values next = new Values(values);
        next.memory = bytes;
        next.pool = pool;
        return new Settings(next);
    }

    /** Returns these settings with another folder for temporary files, which must be on the default file system. */
    public Settings withTempDir(Path folder) {
        if (!folder.getFileSystem().equals(FileSystems.getDefault())) {
            throw new PlanException("The folder for temporary files must be on the default file system, since they are"
                    + " written and read at any position, by several threads at once. Name a local folder.");
        }
        Values next = new Values(values);
        next.tempDir = folder;
        return new Settings(next);
    }

    /** Returns these settings with another listener for notices. */
    public Settings withNotices(Consumer<String> listener) {
        Values next = new Values(values);
        next.notices = listener;
        return new Settings(next);
    }

    /** Returns these settings with another monitor. */
    public Settings withMonitor(Monitor other) {
        Values next = new Values(values);
        next.monitor = other;
        return new Settings(next);
    }

    /**
     * Returns these settings with an executor from which a run borrows up to {@link #threads} less one, and starts none itself.
     *
     * <p>The caller does whatever work they do not. So the executor may be busy, reject or drop tasks, run them in place, or be the
     * one that runs the caller, as long as {@code execute} does not block. It is never shut down.
     */
    public Settings withExecutor(Executor executor) {
        Values next = new Values(values);
        next.executor = Objects.requireNonNull(executor);
        return new Settings(next);
    }

    /** Returns these settings with a way to stop their runs. */
    public Settings withCancellation(Cancellation cancellation) {
        Values next = new Values(values);
        next.cancellation = Objects.requireNonNull(cancellation);
        return new Settings(next);
    }

    /**
     * Returns these settings with a listener that hears, on the caller's thread, what part of a run's work is done.
     *
     * <p>That is an estimate, which counts the rows that are still to be read and those that steps such as a sort hold. It rises with
     * each call, and is 1 only when the run has succeeded. It stands still while an input of unknown size, such as a pipe, is read.
     */
    public Settings withProgress(DoubleConsumer listener) {
        Values next = new Values(values);
        next.progress = Objects.requireNonNull(listener);
        return new Settings(next);
    }

    /** Returns these settings with pushdown on or off. */
    public Settings withPushdown(boolean on) {
        Values next = new Values(values);
        next.pushdown = on;
        return new Settings(next);
    }

    Set<Stress> stresses() {
        return values.stresses;
    }

    Settings withStresses(Set<Stress> others) {
        Values next = new Values(values);
        next.stresses = others;
        return new Settings(next);
    }

    @Nullable
    MemoryPool sharedPool() {
        return values.pool;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && values.asList().equals(settings.values.asList());
    }

    @Override
    public int hashCode() {
        return values.asList().hashCode();
    }

    @Override
    public String toString() {
        return "Settings[threads=" + threads() + ", memory=" + memory() + ", tempDir=" + tempDir() + "]";
    }

    private static final class Values {
        int threads;
        long memory;

        @Nullable
        MemoryPool pool;

        Path tempDir;
        Consumer<String> notices;
        Monitor monitor;

        @Nullable
        Executor executor;

        @Nullable
        Cancellation cancellation;

        @Nullable
        DoubleConsumer progress;

        boolean pushdown;
        Set<Stress> stresses;

        Values() {
            threads = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
            memory = MemoryPool.OF_PROCESS.capacity();
            pool = MemoryPool.OF_PROCESS;
            tempDir = Path.of(System.getProperty("java.io.tmpdir"));
            notices = Settings::log;
            monitor = Monitor.NONE;
            pushdown = true;
            stresses = Set.of();
        }

        Values(Values other) {
            threads = other.threads;
            memory = other.memory;
            pool = other.pool;
            tempDir = other.tempDir;
            notices = other.notices;
            monitor = other.monitor;
            executor = other.executor;
            cancellation = other.cancellation;
            progress = other.progress;
            pushdown = other.pushdown;
            stresses = other.stresses;
        }

        List<@Nullable Object> asList() {
            return Arrays.<@Nullable Object>asList(
                    threads,
                    memory,
                    pool,
                    tempDir,
                    notices,
                    monitor,
                    executor,
                    cancellation,
                    progress,
                    pushdown,
                    stresses);
        }
    }
}

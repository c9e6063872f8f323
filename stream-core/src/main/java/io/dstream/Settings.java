package io.dstream;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The resources of a run. None of them changes its result.
 *
 * @param threads how many threads may work at once, the caller's included
 * @param memory the budget in bytes
 * @param tempDir where temporary files go
 * @param notices hears what a user should know about the data but is no error, once each, on the caller's thread
 * @param monitor hears of progress and of the profile
 * @param pushdown whether sources skip unused columns and run the first steps; off only to test that it makes no difference
 * @param stresses none, except in tests
 */
public record Settings(
        int threads,
        long memory,
        Path tempDir,
        Consumer<String> notices,
        Monitor monitor,
        boolean pushdown,
        Set<Stress> stresses) {
    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY = 1 << 20;

    /** Checks the settings. */
    public Settings {
        stresses = Set.copyOf(stresses);
        if (threads < 1 || threads > MAX_THREADS) {
            throw new PlanException(
                    "The number of threads must be from 1 to " + MAX_THREADS + ", not " + threads + ".");
        }
        if (memory < MIN_MEMORY) {
            throw new PlanException("The memory budget must be at least 1 MiB (1m), not " + memory + " bytes.");
        }
    }

    /** Returns a thread for each core, half the heap, the system's temporary folder and notices to System.Logger. */
    public static Settings defaults() {
        Runtime runtime = Runtime.getRuntime();
        return new Settings(
                Math.min(runtime.availableProcessors(), MAX_THREADS),
                runtime.maxMemory() / 2,
                Path.of(System.getProperty("java.io.tmpdir")),
                Settings::log,
                Monitor.NONE,
                true,
                Set.of());
    }

    private static void log(String notice) {
        System.getLogger("io.dstream").log(System.Logger.Level.WARNING, notice);
    }

    /** Returns these settings with another number of threads. */
    public Settings withThreads(int count) {
        return new Settings(count, memory, tempDir, notices, monitor, pushdown, stresses);
    }

    /** Returns these settings with another memory budget. */
    public Settings withMemory(long bytes) {
        return new Settings(threads, bytes, tempDir, notices, monitor, pushdown, stresses);
    }

    /** Returns these settings with another folder for temporary files. */
    public Settings withTempDir(Path folder) {
        return new Settings(threads, memory, folder, notices, monitor, pushdown, stresses);
    }

    /** Returns these settings with another listener for notices. */
    public Settings withNotices(Consumer<String> listener) {
        return new Settings(threads, memory, tempDir, listener, monitor, pushdown, stresses);
    }

    /** Returns these settings with another monitor. */
    public Settings withMonitor(Monitor other) {
        return new Settings(threads, memory, tempDir, notices, other, pushdown, stresses);
    }

    /** Returns these settings with pushdown on or off. */
    public Settings withPushdown(boolean on) {
        return new Settings(threads, memory, tempDir, notices, monitor, on, stresses);
    }

    /** Returns these settings with other stresses. */
    public Settings withStresses(Set<Stress> others) {
        return new Settings(threads, memory, tempDir, notices, monitor, pushdown, others);
    }
}

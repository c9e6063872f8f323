package io.dstream;

import io.dstream.internal.Stress;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The resources of a run. None of them changes its result. */
public final class Settings {
    private static final int MAX_THREADS = 1024;
    private static final long MIN_MEMORY = 1 << 20;

    private final int threads;
    private final long memory;
    private final Path tempDir;
    private final Consumer<String> notices;
    private final Monitor monitor;
    private final boolean pushdown;
    final Set<Stress> stresses;

    private Settings(
            int threads,
            long memory,
            Path tempDir,
            Consumer<String> notices,
            Monitor monitor,
            boolean pushdown,
            Set<Stress> stresses) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new PlanException(
                    "The number of threads must be from 1 to " + MAX_THREADS + ", not " + threads + ".");
        }
        if (memory < MIN_MEMORY) {
            throw new PlanException("The memory budget must be at least 1 MiB (1m), not " + memory + " bytes.");
        }
        if (!tempDir.getFileSystem().equals(FileSystems.getDefault())) {
            throw new PlanException("The folder for temporary files must be on the default file system, since they are"
                    + " written and read at any position, by several threads at once. Name a local folder.");
        }
        this.threads = threads;
        this.memory = memory;
        this.tempDir = tempDir;
        this.notices = notices;
        this.monitor = monitor;
        this.pushdown = pushdown;
        this.stresses = stresses;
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

    /** Returns how many threads may work at once, the caller's included. */
    public int threads() {
        return threads;
    }

    /** Returns the budget in bytes. */
    public long memory() {
        return memory;
    }

    /** Returns where temporary files go. */
    public Path tempDir() {
        return tempDir;
    }

    /** Returns what hears the things that a user should know but are no error, once each, on the caller's thread. */
    public Consumer<String> notices() {
        return notices;
    }

    /** Returns what hears of progress and of the profile. */
    public Monitor monitor() {
        return monitor;
    }

    /** Returns whether sources skip unused columns and run the first steps; off only to test that it makes no difference. */
    public boolean pushdown() {
        return pushdown;
    }

    /** Returns these settings with another number of threads. */
    public Settings withThreads(int count) {
        return new Settings(count, memory, tempDir, notices, monitor, pushdown, stresses);
    }

    /** Returns these settings with another memory budget. */
    public Settings withMemory(long bytes) {
        return new Settings(threads, bytes, tempDir, notices, monitor, pushdown, stresses);
    }

    /** Returns these settings with another folder for temporary files, which must be on the default file system. */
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

    Settings withStresses(Set<Stress> others) {
        return new Settings(threads, memory, tempDir, notices, monitor, pushdown, others);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && values().equals(settings.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Settings[threads=" + threads + ", memory=" + memory + ", tempDir=" + tempDir + "]";
    }

    private List<Object> values() {
        return List.of(threads, memory, tempDir, notices, monitor, pushdown, stresses);
    }
}

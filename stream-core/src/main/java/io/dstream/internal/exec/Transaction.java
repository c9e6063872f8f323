package io.dstream.internal.exec;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Settings;
import io.dstream.Source;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that one job reads and writes. Its outputs wait here, complete but hidden, until they are checked against its
 * inputs and take their names together. A run starts one unless its thread is already in one, so the runs that survey or
 * fit for another belong to the same job.
 */
public final class Transaction implements AutoCloseable {
    private static final ThreadLocal<@Nullable Transaction> CURRENT = new ThreadLocal<>();

    /** Commits share it, since one to a slow store must not hold up the others. */
    private static final ReadWriteLock COMMITS = new ReentrantReadWriteLock();

    private final InputFiles inputs = new InputFiles();
    private final List<Output> waiting = new ArrayList<>();
    private final boolean defersResults;
    private final Set<Object> sideWriters = new HashSet<>();
    private boolean isWritingResult;
    private boolean isWritingAside;
    private boolean isClosed;
    private @Nullable Path tempDir;

    /** Returns the inputs and outputs of the job that a run is, or is a part of. */
    public static Transaction of(Run run) {
        return RunContext.of(run).transaction;
    }

    /** Something complete that does not show yet. Closing it discards whatever is not published. */
    public interface Output extends Closeable {
        /** Returns what messages call it. */
        String name();

        /** Returns a value that is equal for outputs that go to one place. */
        Object place();

        /** Tells whether it builds on the old file, and so sees to it itself that this has not changed. */
        default boolean isAppending() {
            return false;
        }

        /** Gives it its name, keeping what was there if it may have to be retracted. */
        void publish(boolean mayRetract) throws IOException;

        /** Puts back what was there before it was published. */
        void retract() throws IOException;
    }

    /** A file or folder that does not yet have its name. */
    public interface FileOutput extends Output {
        /** Returns the place that it will take, named without links. */
        Path target();

        @Override
        default Object place() {
            return target();
        }

        /** Tells whether it is the table that the user asked to write there, which alone may replace an input. */
        boolean isResult();
    }

    private Transaction(boolean defersResults) {
        this.defersResults = defersResults;
    }

    /** Returns one in which a result is published as soon as its writer commits, since its caller may go on to read it. */
    public static Transaction ofOneRun() {
        return new Transaction(false);
    }

    /** Returns one in which results too wait for {@link #commit}. */
    public static Transaction ofManyRuns() {
        return new Transaction(true);
    }

    /** Returns the one that this thread is in, if any. */
    public static @Nullable Transaction current() {
        return CURRENT.get();
    }

    /** Does a job on this thread as a part of this transaction. */
    public <T> T during(Supplier<T> job) {
        Transaction outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return job.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /** Does a job in which the files that are opened are results. */
    <T> T writingResult(Supplier<T> job) {
        boolean before = isWritingResult;
        isWritingResult = true;
        try {
            return job.get();
        } finally {
            isWritingResult = before;
        }
    }

    /** Does a job, as a part of this transaction, in which sinks write on the side: their files wait, and replace no input. */
    public void writingAside(Runnable job) {
        boolean wasWritingResult = isWritingResult;
        boolean wasWritingAside = isWritingAside;
        isWritingResult = false;
        isWritingAside = true;
        try {
            during(() -> {
                job.run();
                return this;
            });
        } finally {
            isWritingResult = wasWritingResult;
            isWritingAside = wasWritingAside;
        }
    }

    /** Returns the steps that are writing on the side or have done so. Each does that once, however often its rows are read. */
    public Set<Object> sideWriters() {
        return sideWriters;
    }

    /** Tells whether a sink that opens now was given to {@link Source#into}. */
    public boolean isWritingResult() {
        return isWritingResult;
    }

    /** Returns where to draft an output that cannot be drafted beside its place. */
    public Path tempDir() {
        return tempDir == null ? Settings.defaults().tempDir() : tempDir;
    }

    void useTempDir(Path folder) {
        tempDir = folder;
    }

    public InputFiles inputs() {
        return inputs;
    }

    /** Takes over an output, in place of an earlier one for the same place, and publishes it with the others. */
    public void add(Output output) {
        List<Output> outdated = waiting.stream()
                .filter(earlier -> earlier.place().equals(output.place()))
                .toList();
        waiting.removeAll(outdated);
        waiting.add(output);
        closeAll(outdated);
        // A cursor may outlive the job that opened it.
        if (isClosed) {
            commit();
        }
    }

    /** Takes over the output of a sink, and commits unless results wait. */
    public void addResult(Output output) {
        add(output);
        if (!defersResults && !isWritingAside) {
            commit();
        }
    }

    /** Publishes all the outputs that wait or, if that fails, none. */
    public void commit() {
        List<Output> outputs = List.copyOf(waiting);
        waiting.clear();
        try {
            for (Output output : outputs) {
                if (output instanceof FileOutput file) {
                    inputs.requireSparedBy(file);
                }
            }
            COMMITS.readLock().lock();
            try {
                publish(outputs);
            } finally {
                COMMITS.readLock().unlock();
            }
        } catch (Throwable failure) {
            try {
                closeAll(outputs);
            } catch (RuntimeException later) {
                Failures.suppress(later, failure);
            }
            throw failure;
        }
        closeAll(outputs);
    }

    private static void publish(List<Output> outputs) {
        for (int index = 0; index < outputs.size(); index++) {
            try {
                outputs.get(index).publish(index < outputs.size() - 1);
            } catch (IOException cause) {
                ResourceException failure =
                        ResourceException.unwritable(outputs.get(index).name(), cause);
                retract(outputs.subList(0, index), failure);
                throw failure;
            } catch (RuntimeException failure) {
                retract(outputs.subList(0, index), failure);
                throw failure;
            }
        }
    }

    private static void retract(List<Output> published, Throwable failure) {
        for (Output output : published) {
            try {
                output.retract();
            } catch (IOException later) {
                failure.addSuppressed(later);
            }
        }
    }

    /** Does something, such as clearing up as the program stops, while no transaction is half published. */
    public static void betweenCommits(Runnable action) {
        COMMITS.writeLock().lock();
        try {
            action.run();
        } finally {
            COMMITS.writeLock().unlock();
        }
    }

    /** Discards the outputs that still wait. */
    @Override
    public void close() {
        isClosed = true;
        List<Output> outputs = List.copyOf(waiting);
        waiting.clear();
        closeAll(outputs);
    }

    private static void closeAll(List<Output> outputs) {
        ResourceException failure = null;
        for (Output output : outputs) {
            try {
                output.close();
            } catch (IOException cause) {
                failure = ResourceException.unwritable(output.name(), cause);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}

package io.dstream.sources.internal.staging;

import io.dstream.internal.exec.Transaction;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * The {@link StagingArea} folders of this process, to clear if the program is stopped. Other threads run on while it stops, so
 * clearing them excludes creating and publishing.
 */
public final class OpenStagingAreas {
    static final OpenStagingAreas OUTPUTS = new OpenStagingAreas();

    private final Set<Path> paths = new HashSet<>();
    private volatile boolean stopping;

    OpenStagingAreas() {}

    /** Removes all unfinished outputs and fails their writes. Only the owner of the process may decide that, so no library code does. */
    public static void abandonOutputs() {
        Transaction.betweenCommits(OUTPUTS::abandonAll);
    }

    synchronized <T> T create(Path path, IOSupplier<T> creation) throws IOException {
        requireRunning();
        T created = creation.get();
        paths.add(path);
        return created;
    }

    /** It is part of a commit, which clearing waits for. */
    void publish(IORunnable renaming) throws IOException {
        requireRunning();
        renaming.run();
    }

    synchronized boolean contains(Path path) {
        return paths.contains(path);
    }

    synchronized void forget(Path path) {
        paths.remove(path);
    }

    synchronized void abandonAll() {
        stopping = true;
        for (Path path : paths) {
            try {
                StagingArea.seize(path);
            } catch (IOException failure) {
                // The next run will try again.
            }
        }
    }

    private void requireRunning() throws IOException {
        if (stopping) {
            throw new InterruptedIOException("the program is being stopped");
        }
    }
}

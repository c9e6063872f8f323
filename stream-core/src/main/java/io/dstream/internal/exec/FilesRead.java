package io.dstream.internal.exec;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that a result was worked out from, over any number of runs. They are gathered by thread, since sources take
 * their {@link FileVersion}s on the caller's, however deep among the steps they lie.
 */
public final class FilesRead {
    private static final ThreadLocal<@Nullable FilesRead> GATHERING = new ThreadLocal<>();

    private final Set<FileVersion> versions = new LinkedHashSet<>();

    /** Does a job, and takes note of the files that it reads. */
    public <T> T during(Supplier<T> job) {
        FilesRead outer = GATHERING.get();
        GATHERING.set(this);
        try {
            return job.get();
        } finally {
            GATHERING.set(outer);
            versions.forEach(FilesRead::note);
        }
    }

    static void note(FileVersion version) {
        FilesRead files = GATHERING.get();
        if (files != null) {
            files.versions.add(version);
        }
    }

    /** Tells whether all of them are still as they were, or are read so by the job of this thread. */
    public boolean areCurrent() {
        return versions.stream().allMatch(FilesRead::isInForce);
    }

    /** Throws unless all of them are still as they were. */
    public void requireCurrent() {
        versions.stream().filter(version -> !isInForce(version)).forEach(FileVersion::requireCurrent);
    }

    private static boolean isInForce(FileVersion version) {
        Transaction transaction = Transaction.current();
        return (transaction != null && transaction.inputs().isPinned(version)) || version.isCurrent();
    }
}

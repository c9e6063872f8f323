package io.dstream.sources.internal.staging;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Clears the {@link StagingArea} folders of runs that were killed. Failing to is no reason to fail the run that tries. */
final class LeftoverCleaner {
    /** A program that fills one folder with many outputs lists no more than about so many names for each. */
    private static final int NAMES_PER_OUTPUT = 500;

    private static @Nullable Path lastListed;
    private static int outputsUntilNextList;

    private LeftoverCleaner() {}

    /** Clears those that are beside a live one, and have the same owner. */
    static synchronized void clearBeside(Path live) {
        Path parent = Objects.requireNonNull(live.getParent());
        if (parent.equals(lastListed) && outputsUntilNextList-- > 0) {
            return;
        }
        String[] names = parent.toFile().list();
        if (names != null) {
            lastListed = parent;
            outputsUntilNextList = names.length / NAMES_PER_OUTPUT;
            for (String name : names) {
                if (StagingArea.isName(name)) {
                    survivesClearing(parent.resolve(name), live);
                }
            }
        }
    }

    /** Clears a folder if it is dead and has the owner of a live one, and tells whether a run is known to hold it. */
    static synchronized boolean survivesClearing(Path folder, Path live) {
        // Closing any channel to a file would lift this process's own lock on it.
        if (OpenStagingAreas.OUTPUTS.contains(folder)) {
            return true;
        }
        try {
            if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(folder).equals(Files.getOwner(live))) {
                return false;
            }
            Path lock = folder.resolve(StagingArea.LOCK);
            if (!Files.isRegularFile(lock, LinkOption.NOFOLLOW_LINKS)) {
                // This fails unless it is empty, as one is just after it is made and just before it goes.
                Files.delete(folder);
                return false;
            }
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
                if (channel.tryLock() == null) {
                    return true;
                }
                StagingArea.seize(folder);
            }
        } catch (IOException | OverlappingFileLockException notOurs) {
            // Another run is clearing it, or the file system has no locks.
        }
        return false;
    }
}

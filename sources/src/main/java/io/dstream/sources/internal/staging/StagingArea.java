package io.dstream.sources.internal.staging;

import io.dstream.internal.exec.RunContext;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/**
 * A private, hidden folder beside an output, from which a rename is atomic. It holds the draft, whatever has stepped
 * aside for the draft, and a file that its process keeps locked. The system lifts a lock however its process ends, which
 * is how {@link LeftoverCleaner} tells a killed run from a live one.
 */
final class StagingArea implements Closeable {
    static final String LOCK = "lock";

    private static final String PREFIX = ".dstream-";
    private static final String SUFFIX = ".tmp";
    static final String DRAFT = "draft";
    static final String REPLACED = "replaced";
    private static final String TURN = "turn";
    private static final int TRIES = 100;
    private static final int LONGEST_PAUSE_MILLIS = 200;

    private final Path folder;
    private final FileChannel lock;

    private StagingArea(Path folder) throws IOException {
        this.folder = folder;
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
        try {
            lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            Files.deleteIfExists(folder);
            throw failure;
        }
    }

    /** Starts one beside a path whose folder is named without links, and clears those that killed runs left there. */
    static StagingArea beside(Path target) throws IOException {
        // Until its lock is taken, another process may take a new folder for a leftover.
        for (int tries = 1; tries <= TRIES; tries++) {
            Path folder = newName(target);
            try {
                StagingArea staging = OpenStagingAreas.OUTPUTS.create(folder, () -> new StagingArea(folder));
                if (staging.takeLock()) {
                    LeftoverCleaner.clearBeside(folder);
                    return staging;
                }
                staging.lock.close();
                OpenStagingAreas.OUTPUTS.forget(folder);
            } catch (NoSuchFileException cleared) {
                if (tries >= TRIES) {
                    throw cleared;
                }
            }
        }
        throw new FileSystemException(target.toString(), null, "no hidden folder beside it could be locked");
    }

    static Path newName(Path sibling) {
        long random = ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE;
        return sibling.resolveSibling(PREFIX + Long.toHexString(random) + SUFFIX);
    }

    static boolean isName(String name) {
        return name.startsWith(PREFIX) && name.substring(PREFIX.length()).matches("[0-9a-f]{16}\\" + SUFFIX);
    }

    /** Tells whether a path leads through such a folder. */
    static boolean isInside(Path path) {
        for (Path part : path) {
            if (isName(part.toString())) {
                return true;
            }
        }
        return false;
    }

    private boolean takeLock() {
        try {
            return lock.tryLock() != null && Files.exists(folder.resolve(LOCK));
        } catch (IOException fileSystemHasNoLocks) {
            // Then nobody else can take it either, and the folder is left alone.
            return true;
        }
    }

    /** Returns where to make the file or folder. */
    Path draft() {
        return folder.resolve(DRAFT);
    }

    /**
     * Waits until no other live run has the turn to build on a neighbour, and then has it until this is closed. Each marks
     * its own folder before it looks into the others, so two may both give way but never both go on. A lock file would do
     * the same, but could never be deleted safely.
     */
    void awaitTurn(Path target) throws IOException {
        Path mark = Files.createDirectories(folder.resolve(TURN)).resolve(target.getFileName());
        Files.createFile(mark);
        while (neighbourHas(folder.relativize(mark))) {
            Files.delete(mark);
            pause();
            Files.createFile(mark);
        }
    }

    private boolean neighbourHas(Path mark) throws IOException {
        try (DirectoryStream<Path> neighbours = Files.newDirectoryStream(folder.getParent(), PREFIX + "*" + SUFFIX)) {
            for (Path other : neighbours) {
                if (!other.equals(folder)
                        && Files.exists(other.resolve(mark))
                        && LeftoverCleaner.survivesClearing(other, folder)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void pause() throws InterruptedIOException {
        RunContext.checkpointOfCaller();
        try {
            Thread.sleep(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted while another run was adding rows there");
        }
    }

    /** Moves a neighbour out of the way. Unless the draft then gets its name, it comes back, even after a kill. */
    void setAside(Path old) throws IOException {
        Files.move(old, placeAside(old), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Keeps a neighbouring file, which stays in its place meanwhile, for {@link #takeBack}. */
    void keep(Path old) throws IOException {
        linkOrCopy(old, placeAside(old));
    }

    private Path placeAside(Path old) throws IOException {
        return Files.createDirectories(folder.resolve(REPLACED)).resolve(old.getFileName());
    }

    /** Makes what was published a draft again, and puts back what it replaced. */
    void takeBack(Path published) throws IOException {
        Files.move(published, draft(), StandardCopyOption.ATOMIC_MOVE);
        putBack(folder);
    }

    /** Gives a file a second name, or copies it where the file system has no hard links. */
    static void linkOrCopy(Path file, Path twin) throws IOException {
        try {
            Files.createLink(twin, file);
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            Files.copy(file, twin, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        }
    }

    /** Does the renaming that gives the draft its name, which a program that is being stopped does wholly or not at all. */
    void publish(IORunnable renaming) throws IOException {
        OpenStagingAreas.OUTPUTS.publish(() -> {
            if (!Files.exists(folder.resolve(LOCK))) {
                throw new FileSystemException(folder.toString(), null, "its unfinished files were removed");
            }
            renaming.run();
        });
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            clear(folder);
        } finally {
            OpenStagingAreas.OUTPUTS.forget(folder);
        }
    }

    /** Clears a folder that its run may still be filling. Under another name, it gets no new files while it is emptied. */
    static void seize(Path folder) throws IOException {
        Path aside = newName(folder);
        clear(folder.toFile().renameTo(aside.toFile()) ? aside : folder);
    }

    /** The order is such that the next run can go on from wherever this is killed. */
    private static void clear(Path folder) throws IOException {
        putBack(folder);
        delete(folder.resolve(REPLACED));
        delete(folder.resolve(DRAFT));
        delete(folder.resolve(TURN));
        Files.deleteIfExists(folder.resolve(LOCK));
        Files.deleteIfExists(folder);
    }

    private static void putBack(Path folder) throws IOException {
        Path replaced = folder.resolve(REPLACED);
        if (!Files.exists(folder.resolve(DRAFT)) || !Files.exists(replaced)) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(replaced)) {
            for (Path old : entries) {
                Path place = folder.resolveSibling(old.getFileName());
                if (!Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
                    Files.move(old, place, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            FileUtils.deleteDirectory(path.toFile());
        } else {
            Files.deleteIfExists(path);
        }
    }
}

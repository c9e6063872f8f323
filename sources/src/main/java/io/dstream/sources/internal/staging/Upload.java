package io.dstream.sources.internal.staging;

import io.dstream.DstreamException;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.shield.InterruptShield;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;

/**
 * Takes a local draft to its place on another file system, such as a zip file or an object store. It needs only streams,
 * listing and deleting there, and uses moves where there are any.
 *
 * <p>The draft is first sent whole to a hidden folder beside the target, since closing a stream publishes an object even
 * after a failure. Its files then take their names one by one, since a store cannot move a folder.
 * Whatever they replace waits in the hidden folder, so that all can be undone.
 */
final class Upload implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path target;
    private final Path hidden;
    private final Path sent;
    private final Path replaced;

    /** What was sent, with each folder before those in it. A listing that lagged behind would lose files in silence. */
    private final Set<Path> sentFolders = new LinkedHashSet<>();

    private final List<Path> sentFiles = new ArrayList<>();

    /** What undoes each change to the target, with the latest first. */
    private final Deque<IORunnable> undoing = new ArrayDeque<>();

    private boolean holdsOnlyCopyOfOld;

    Upload(Path target) throws IOException {
        if (target.getFileSystem().isReadOnly()) {
            throw new FileSystemException(target.toString(), null, "its file system is read-only");
        }
        if (target.getNameCount() == 0) {
            throw new FileSystemException(target.toString(), null, "it is a root. Name a folder in it");
        }
        this.target = target;
        this.hidden = StagingArea.newName(target);
        this.sent = hidden.resolve(StagingArea.DRAFT);
        this.replaced = hidden.resolve(StagingArea.REPLACED);
    }

    /** Copies a complete draft, which is a file or a folder, to the hidden folder. Only this can be cancelled or interrupted. */
    void send(Path draft) throws IOException {
        try {
            createFolder(hidden);
            for (Path entry : entries(draft)) {
                Path twin = FilePaths.resolve(sent, draft.relativize(entry));
                if (ShieldedFiles.isDirectory(entry)) {
                    createFolder(twin);
                    sentFolders.add(twin);
                } else {
                    stream(entry, twin);
                    sentFiles.add(twin);
                }
            }
        } catch (DstreamException own) {
            throw own;
        } catch (RuntimeException ofClient) {
            throw new IOException(ofClient.toString(), ofClient);
        }
    }

    /** Gives the file that was sent its name. The old one is copied, not moved aside, so that readers never miss it. */
    void replaceFile(boolean mayRetract) throws IOException {
        attempt(() -> {
            boolean exists = Files.exists(target);
            if (exists && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(sent, Files.getPosixFilePermissions(target));
            }
            if (!mayRetract && movesAtomically(sent, target)) {
                return;
            }
            if (exists) {
                copy(target, replaced);
            }
            undoing.push(exists ? () -> move(replaced, target) : () -> Files.deleteIfExists(target));
            move(sent, target);
        });
    }

    /** Makes the target hold what was sent, and those of its files that are to be kept. */
    void replaceFolder(Set<Path> kept) throws IOException {
        attempt(() -> {
            for (Path old : innermostFirst(target)) {
                Path name = target.relativize(old);
                if (!isFolder(old)) {
                    if (!kept.contains(old) && Files.exists(old, LinkOption.NOFOLLOW_LINKS)) {
                        moveUndoably(old, replaced.resolve(name));
                    }
                } else if (!sentFolders.contains(sent.resolve(name))
                        && entries(old).size() == 1) {
                    undoing.push(() -> createFolder(old));
                    Files.deleteIfExists(old);
                }
            }
            for (Path folder : sentFolders) {
                Path place = target.resolve(sent.relativize(folder));
                if (!isFolder(place)) {
                    undoing.push(() -> Files.deleteIfExists(place));
                    createFolder(place);
                }
            }
            for (Path file : sentFiles) {
                moveUndoably(file, target.resolve(sent.relativize(file)));
            }
        });
    }

    private void moveUndoably(Path from, Path to) throws IOException {
        undoing.push(() -> {
            if (Files.exists(from, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(to);
            } else {
                move(to, from);
            }
        });
        createFolder(Objects.requireNonNull(to.getParent()));
        move(from, to);
    }

    /** Makes changes wholly or not at all. A provider may let the unchecked exceptions of its client through. */
    private void attempt(IORunnable changes) throws IOException {
        try {
            uninterruptibly(changes);
        } catch (IOException | RuntimeException failure) {
            try {
                retract();
            } catch (IOException later) {
                later.addSuppressed(failure);
                throw later;
            }
            throw failure instanceof IOException checked ? checked : new IOException(failure.toString(), failure);
        }
    }

    /** Puts back what the target held. */
    void retract() throws IOException {
        try {
            uninterruptibly(() -> {
                while (!undoing.isEmpty()) {
                    undoing.pop().run();
                }
            });
        } catch (IOException | RuntimeException failure) {
            undoing.clear();
            holdsOnlyCopyOfOld = true;
            throw new IOException("it could be neither replaced nor restored. What it held is in " + replaced, failure);
        }
    }

    @Override
    public void close() throws IOException {
        if (!holdsOnlyCopyOfOld) {
            uninterruptibly(() -> {
                for (Path entry : innermostFirst(hidden)) {
                    Files.deleteIfExists(entry);
                }
            });
        }
    }

    /** A store's client refuses every request of a thread that is interrupted, even those that would put things right. */
    private static void uninterruptibly(IORunnable requests) throws IOException {
        InterruptShield.call(() -> {
            requests.run();
            return true;
        });
    }

    private static boolean movesAtomically(Path from, Path to) throws IOException {
        return isOffered(
                from, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING));
    }

    private static void move(Path from, Path to) throws IOException {
        if (!movesAtomically(from, to)
                && !isOffered(from, () -> Files.move(from, to, StandardCopyOption.REPLACE_EXISTING))) {
            copy(from, to);
            Files.delete(from);
        }
    }

    /** A store copies without sending the bytes here and back. */
    private static void copy(Path from, Path to) throws IOException {
        if (!isOffered(from, () -> Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING))) {
            stream(from, to);
        }
    }

    /** Has the file system move or copy a file, and tells whether it can. */
    private static boolean isOffered(Path file, IORunnable transfer) throws IOException {
        // The JDK gives an entry that was moved or copied a wrong local header, so there its bytes are written again.
        if (ShieldedFiles.isInZipFile(file)) {
            return false;
        }
        try {
            transfer.run();
            return true;
        } catch (AtomicMoveNotSupportedException | UnsupportedOperationException notOffered) {
            return false;
        }
    }

    private static void stream(Path from, Path to) throws IOException {
        try (InputStream in = Files.newInputStream(from);
                OutputStream out = create(to)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                RunContext.checkpointOfCaller();
                out.write(buffer, 0, count);
            }
        }
    }

    /** A zip file keeps what its streams are given in the heap until it is closed, but what its channels are given on disk. */
    private static OutputStream create(Path file) throws IOException {
        if (!ShieldedFiles.isInZipFile(file)) {
            return Files.newOutputStream(file);
        }
        Files.deleteIfExists(file);
        return Channels.newOutputStream(
                FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    }

    private static void createFolder(Path folder) throws IOException {
        try {
            if (!ShieldedFiles.isDirectory(folder)) {
                ShieldedFiles.reading(folder, () -> Files.createDirectories(folder));
            }
        } catch (UnsupportedOperationException impliedByNames) {
            // In a store, a folder is there as soon as a file is in it.
        }
    }

    private static boolean isFolder(Path path) {
        return ShieldedFiles.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Returns a file, or a folder and all below it, with each folder before what it holds. */
    private static List<Path> entries(Path root) throws IOException {
        return Files.exists(root) ? ShieldedFiles.walk(root) : List.of();
    }

    private static List<Path> innermostFirst(Path root) throws IOException {
        List<Path> entries = new ArrayList<>(entries(root));
        Collections.reverse(entries);
        return entries;
    }
}

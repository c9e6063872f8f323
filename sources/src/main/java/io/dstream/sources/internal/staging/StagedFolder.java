package io.dstream.sources.internal.staging;

import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** An output folder that is whole or absent: it is filled beside its place, and takes its name on {@link #commit}. */
public final class StagedFolder extends StagedOutput {
    private final Guard guard;

    /** The old files that stay where they are, since they cannot be linked into a draft on another file system. */
    private final Set<Path> kept = new HashSet<>();

    /** Decides what may be replaced. It is asked at the start, and again just before the folder takes its name. */
    public interface Guard {
        /** Throws unless everything in an existing folder may be deleted. */
        void requireReplaceable(Path folder) throws IOException;
    }

    /** Starts a folder that will replace, with the same permissions, the one that a path or the link at it names. */
    public StagedFolder(Path path, Guard guard) throws IOException {
        super(path, targetOf(path), transactionFor(path), null);
        this.guard = guard;
        try {
            // Only now, since starting to stage brings back an old folder that a killed run had set aside.
            boolean replaces = replaces();
            Files.createDirectory(path());
            PosixFileAttributeView view = Files.getFileAttributeView(path(), PosixFileAttributeView.class);
            if (replaces && upload == null && view != null) {
                view.setPermissions(Files.getPosixFilePermissions(target));
            }
        } catch (IOException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private static Path targetOf(Path path) throws IOException {
        return Files.exists(path) || ShieldedFiles.isSymbolicLink(path)
                ? FilePaths.realPath(path)
                : StagedFile.inRealFolder(path.toAbsolutePath());
    }

    private boolean replaces() throws IOException {
        if (!Files.exists(target)) {
            return false;
        }
        if (!ShieldedFiles.isDirectory(target)) {
            throw new FileSystemException(target.toString(), null, "it is a file. Name a folder");
        }
        if (!Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        guard.requireReplaceable(target);
        return true;
    }

    /** Returns the folder to fill. */
    public Path path() {
        return staging.draft();
    }

    /** Keeps other processes from building on the old folder until this one is closed. Call it before looking there. */
    public void excludeOtherWriters() throws IOException {
        awaitTurn();
    }

    /** Puts a file or a folder of the old folder, named by its path within that, at a path within this one. */
    public void carryOver(Path file, Path place) throws IOException {
        Path old = FilePaths.resolve(target, file);
        for (Path entry : ShieldedFiles.walk(old)) {
            Path twin = FilePaths.resolve(path().resolve(place), old.relativize(entry));
            if (ShieldedFiles.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectory(twin);
            } else if (upload == null) {
                StagingArea.linkOrCopy(entry, twin);
            } else if (file.equals(place)) {
                kept.add(entry);
            } else {
                ShieldedFiles.reading(entry, () -> Files.copy(entry, twin));
            }
        }
    }

    /** Returns the files that were carried over but are not in the draft, by their paths in the old folder, with their sizes. */
    public Map<Path, Long> keptInPlace() throws IOException {
        Map<Path, Long> sizes = new HashMap<>();
        for (Path file : kept) {
            sizes.put(target.relativize(file), ShieldedFiles.size(file));
        }
        return sizes;
    }

    @Override
    void complete() throws IOException {
        if (upload != null) {
            upload.send(path());
        }
    }

    @Override
    void takeName(boolean mayRetract) throws IOException {
        boolean replaces = replaces();
        if (upload != null) {
            upload.replaceFolder(kept);
            return;
        }
        if (replaces) {
            // No portable call swaps two folders.
            staging.setAside(target);
        }
        Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
    }
}

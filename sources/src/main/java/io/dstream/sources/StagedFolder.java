package io.dstream.sources;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** An output folder that is whole or absent: it is filled beside its place, and takes its name on {@link #commit}. */
public final class StagedFolder implements Closeable {
    private final Path target;
    private final Staging staging;
    private final Guard guard;

    /** Decides what may be replaced. */
    public interface Guard {
        /** Throws unless everything in an existing folder may be deleted. */
        void requireReplaceable(Path folder) throws IOException;
    }

    /** Starts a folder that will replace, with the same permissions, the one that a path or the link at it names. */
    public StagedFolder(Path path, Guard guard) throws IOException {
        this.guard = guard;
        target = Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toRealPath()
                : StagedFile.inRealFolder(path.toAbsolutePath());
        // First, since it brings back an old folder that a killed run had set aside.
        staging = Staging.beside(target);
        try {
            boolean replaces = replaces();
            Files.createDirectory(path());
            PosixFileAttributeView view = Files.getFileAttributeView(path(), PosixFileAttributeView.class);
            if (replaces && view != null) {
                view.setPermissions(Files.getPosixFilePermissions(target));
            }
        } catch (IOException | RuntimeException failure) {
            staging.close();
            throw failure;
        }
    }

    private boolean replaces() throws IOException {
        if (!Files.exists(target)) {
            return false;
        }
        if (!Files.isDirectory(target)) {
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

    /** Gives the folder its name. */
    public void commit() throws IOException {
        staging.publish(this::takeName);
    }

    private void takeName() throws IOException {
        if (replaces()) {
            // No portable call swaps two folders.
            staging.setAside(target);
        }
        Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Discards the folder, unless it was committed. */
    @Override
    public void close() throws IOException {
        staging.close();
    }
}

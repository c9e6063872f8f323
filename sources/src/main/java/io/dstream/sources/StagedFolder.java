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
import org.apache.commons.io.FileUtils;

/** An output folder that is whole or absent: it is filled beside its place, and takes its name on {@link #commit}. */
public final class StagedFolder implements Closeable {
    private final Path target;
    private final Path temporary;
    private final Guard guard;

    /** Decides what may be replaced. */
    public interface Guard {
        /** Throws unless everything in an existing folder may be deleted. */
        void requireReplaceable(Path folder) throws IOException;
    }

    /** Starts a folder that will replace, with the same permissions, the one that a path or the link at it names. */
    public StagedFolder(Path path, Guard guard) throws IOException {
        this.guard = guard;
        target = Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? path.toRealPath() : path.toAbsolutePath();
        boolean replaces = replaces();
        temporary = StagedFile.beside(target);
        Unfinished.OUTPUTS.create(temporary, () -> Files.createDirectory(temporary));
        PosixFileAttributeView view = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
        if (replaces && view != null) {
            view.setPermissions(Files.getPosixFilePermissions(target));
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
        return temporary;
    }

    /** Gives the folder its name. */
    public void commit() throws IOException {
        Unfinished.OUTPUTS.publish(temporary, this::takeName);
    }

    private void takeName() throws IOException {
        if (replaces()) {
            // No portable call swaps two folders, so the old one steps aside, and comes back if the new one fails.
            Path old = Files.move(target, StagedFile.beside(target), StandardCopyOption.ATOMIC_MOVE);
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException failure) {
                Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
                throw failure;
            }
            FileUtils.deleteDirectory(old.toFile());
        } else {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Discards the folder, unless it was committed. */
    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(temporary.toFile());
        Unfinished.OUTPUTS.forget(temporary);
    }
}

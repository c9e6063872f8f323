package io.dstream.sources.internal.staging;

import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.Transaction;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An output file that is whole or absent: it is written beside its place, and takes its name on {@link #commit}. */
public final class StagedFile extends StagedOutput {
    private static final int MAX_LINKS = 40;

    private final FileChannel channel;
    private final OutputStream stream;
    private @Nullable FileVersion appendedTo;

    /** Starts the file of a sink. It will replace, with the same permissions, whatever a path or the link at it names. */
    public StagedFile(Path path) throws IOException {
        this(path, transactionFor(path), null);
    }

    /**
     * Starts a file that a job writes on the side. It waits for the end of the job, and never replaces an input. An owner
     * that is equal may write it again, and then the last one stands.
     */
    public StagedFile(Path path, Transaction transaction, @Nullable Object owner) throws IOException {
        super(path, targetOf(path), transaction, owner);
        try {
            channel = FileChannel.open(staging.draft(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            super.close();
            throw failure;
        }
        stream = Channels.newOutputStream(channel);
    }

    private static Path targetOf(Path path) throws IOException {
        Path target = inRealFolder(followLinks(path.toAbsolutePath()));
        if (ShieldedFiles.isDirectory(target)) {
            throw new FileSystemException(path.toString(), null, "it is a folder. Name a file");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(path.toString());
        }
        if (isSpecial(path)) {
            throw new FileSystemException(path.toString(), null, "it is a pipe or a device. Name a file");
        }
        return target;
    }

    static Path inRealFolder(Path path) throws IOException {
        Path folder = path.getParent();
        // In an object store, a folder exists only once a file is in it.
        if (folder == null || (!FilePaths.isLocal(path) && !Files.exists(folder))) {
            return path.normalize();
        }
        return FilePaths.realPath(folder).resolve(path.getFileName());
    }

    /** Tells whether a path is a device or a pipe, which must be written in place and cannot be staged. */
    public static boolean isSpecial(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        // These name an open descriptor even where it leads to a regular file.
        boolean isDescriptor = FilePaths.isLocal(path)
                && Stream.of("/dev/stdout", "/dev/stderr", "/dev/fd").anyMatch(absolute::startsWith);
        return isDescriptor
                || (Files.exists(path) && !ShieldedFiles.isRegularFile(path) && !ShieldedFiles.isDirectory(path));
    }

    private static Path followLinks(Path path) throws IOException {
        Path resolved = path;
        for (int links = 0; ShieldedFiles.isSymbolicLink(resolved); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(path.toString(), null, "its links form a loop");
            }
            resolved = resolved.resolveSibling(Files.readSymbolicLink(resolved));
        }
        return resolved;
    }

    /** Returns the unbuffered stream to write to. */
    public OutputStream stream() {
        return stream;
    }

    /** Returns the channel under that stream. */
    public FileChannel channel() {
        return channel;
    }

    /** Returns where the bytes that were written can be read. */
    public Path draft() {
        return staging.draft();
    }

    /**
     * Declares that this file builds on the old one, and tells whether that has any bytes. Other appends to it wait until
     * this one is closed, and any other change to it fails the commit.
     */
    public boolean startAppending() throws IOException {
        awaitTurn();
        isAppending = true;
        appendedTo = Files.exists(target) ? FileVersion.of(target) : null;
        return appendedTo != null && ShieldedFiles.size(target) > 0;
    }

    @Override
    void complete() throws IOException {
        if (upload == null && Files.exists(target)) {
            // Otherwise a power cut soon after could lose the old file as well as the new.
            channel.force(false);
            copyAccess();
        }
        channel.close();
        if (upload != null) {
            upload.send(draft());
        }
    }

    @Override
    void takeName(boolean mayRetract) throws IOException {
        if (isAppending && (appendedTo == null ? Files.exists(target) : !appendedTo.isCurrent())) {
            throw new FileSystemException(target.toString(), null, "it changed while rows were being added. Run again");
        }
        if (upload != null) {
            upload.replaceFile(mayRetract);
            return;
        }
        if (mayRetract && ShieldedFiles.isRegularFile(target)) {
            staging.keep(target);
        }
        Files.move(staging.draft(), target, StandardCopyOption.ATOMIC_MOVE);
    }

    private void copyAccess() throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(staging.draft(), PosixFileAttributeView.class);
        if (view != null) {
            PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
            view.setPermissions(old.permissions());
            try {
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } catch (FileSystemException notPermitted) {
                // Only a privileged user may give a file away; for anyone else it becomes their own.
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            super.close();
        }
    }
}

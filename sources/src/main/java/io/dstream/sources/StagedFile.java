package io.dstream.sources;

import java.io.Closeable;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;

/** An output file that is whole or absent: it is written beside its place, and takes its name on {@link #commit}. */
public final class StagedFile implements Closeable {
    private static final int MAX_LINKS = 40;

    /** The places being written. Of two outputs to one place, such as a result and its bad rows, one would be lost. */
    private static final ConcurrentMap<Path, StagedFile> CLAIMS = new ConcurrentHashMap<>();

    private final Path target;
    private final Staging staging;
    private final FileChannel channel;
    private final OutputStream stream;

    /** Starts a file that will replace, with the same permissions, whatever a path or the link at it names. */
    public StagedFile(Path path) throws IOException {
        target = inRealFolder(followLinks(path.toAbsolutePath()));
        if (Files.isDirectory(target)) {
            throw new FileSystemException(path.toString(), null, "it is a folder. Name a file");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(path.toString());
        }
        staging = Staging.beside(target);
        try {
            channel = FileChannel.open(staging.draft(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            staging.close();
            throw failure;
        }
        stream = Channels.newOutputStream(channel);
        if (CLAIMS.putIfAbsent(target, this) != null) {
            close();
            throw new FileSystemException(
                    path.toString(), null, "another output is being written there. Name another file");
        }
    }

    static Path inRealFolder(Path path) throws IOException {
        Path folder = path.getParent();
        return folder == null ? path : folder.toRealPath().resolve(path.getFileName());
    }

    /** Tells whether a path is a device or a pipe, which must be written in place and cannot be staged. */
    public static boolean isSpecial(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        // These name an open descriptor even where it leads to a regular file.
        boolean isDescriptor =
                Stream.of("/dev/stdout", "/dev/stderr", "/dev/fd").anyMatch(absolute::startsWith);
        return isDescriptor || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    private static Path followLinks(Path path) throws IOException {
        Path resolved = path;
        for (int links = 0; Files.isSymbolicLink(resolved); links++) {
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

    /** Gives the file its name. */
    public void commit() throws IOException {
        complete();
        staging.publish(this::takeName);
    }

    /** Gives this file and one that describes it their names, or else leaves both places, once closed, as they were. */
    public void commitWith(StagedFile description) throws IOException {
        complete();
        description.complete();
        staging.publish(() -> {
            if (Files.exists(description.target)) {
                staging.setAside(description.target);
            }
            description.takeName();
            try {
                takeName();
            } catch (IOException failure) {
                Files.delete(description.target);
                throw failure;
            }
        });
    }

    private void complete() throws IOException {
        if (Files.exists(target)) {
            // Otherwise a power cut soon after could lose the old file as well as the new.
            channel.force(false);
            copyAccess();
        }
        channel.close();
    }

    private void takeName() throws IOException {
        Files.move(staging.draft(), target, StandardCopyOption.ATOMIC_MOVE);
        CLAIMS.remove(target, this);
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

    /** Discards the file, unless it was committed. */
    @Override
    public void close() throws IOException {
        CLAIMS.remove(target, this);
        try (staging) {
            channel.close();
        }
    }
}

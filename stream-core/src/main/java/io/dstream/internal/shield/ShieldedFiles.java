package io.dstream.internal.shield;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The methods of {@link Files} that read contents or attributes, for a user's path. A zip file system reads both through one channel,
 * so there they go behind the {@link InterruptShield}. It lists folders and tells what exists from memory.
 */
public final class ShieldedFiles {
    private ShieldedFiles() {}

    public static boolean isInZipFile(Path path) {
        return path.getFileSystem().provider().getScheme().equals("jar");
    }

    /** Makes any other call that reads a path. */
    public static <T> T reading(Path path, InterruptShield.Call<T> call) throws IOException {
        return isInZipFile(path) ? InterruptShield.call(call) : call.call();
    }

    /** It needs no lambda for other file systems, since the start of every run comes here. */
    public static BasicFileAttributes attributes(Path path, LinkOption... options) throws IOException {
        return isInZipFile(path)
                ? InterruptShield.call(() -> Files.readAttributes(path, BasicFileAttributes.class, options))
                : Files.readAttributes(path, BasicFileAttributes.class, options);
    }

    public static long size(Path file) throws IOException {
        return attributes(file).size();
    }

    public static boolean isDirectory(Path path, LinkOption... options) {
        try {
            return attributes(path, options).isDirectory();
        } catch (IOException absent) {
            return false;
        }
    }

    public static boolean isRegularFile(Path path, LinkOption... options) {
        try {
            return attributes(path, options).isRegularFile();
        } catch (IOException absent) {
            return false;
        }
    }

    public static boolean isSymbolicLink(Path path) {
        return !isInZipFile(path) && Files.isSymbolicLink(path);
    }

    /** Returns a file, or a folder and all below it, with each folder before what it holds. */
    public static List<Path> walk(Path root) throws IOException {
        return reading(root, () -> {
            try (Stream<Path> entries = Files.walk(root)) {
                return entries.toList();
            } catch (UncheckedIOException failure) {
                throw Objects.requireNonNull(failure.getCause());
            }
        });
    }

    /** Each read of a zip file starts a thread, so reads should be long. */
    public static InputStream newInputStream(Path file) throws IOException {
        return isInZipFile(file)
                ? new ShieldedStream(InterruptShield.call(() -> Files.newInputStream(file)))
                : Files.newInputStream(file);
    }

    private static final class ShieldedStream extends FilterInputStream {
        ShieldedStream(InputStream stream) {
            super(stream);
        }

        @Override
        public int read() throws IOException {
            return InterruptShield.call(in::read);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = InterruptShield.call(() -> in.readNBytes(bytes, offset, length));
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public long skip(long count) throws IOException {
            return InterruptShield.call(() -> in.skip(count));
        }
    }
}

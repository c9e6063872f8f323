package io.dstream.internal.exec;

import io.dstream.ResourceException;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was at one moment. Two versions are equal if nothing was done to it in between.
 *
 * @param path the file
 * @param key what the file system knows it by under any name, where it has such a thing
 * @param size its bytes
 * @param modifiedNanos when it was last written, as its writer says
 * @param changedNanos when anything was last done to it, where the file system tells that
 */
public record FileVersion(Path path, @Nullable Object key, long size, long modifiedNanos, long changedNanos) {
    private static final int REMOTE_READ = 1 << 16;

    /** Takes note of a file as it is now. */
    public static FileVersion of(Path path) throws IOException {
        FileVersion version = unnoted(path);
        version.note();
        return version;
    }

    /** Records that the job of this thread reads this version. */
    void note() throws IOException {
        FilesRead.note(this);
        Transaction transaction = Transaction.current();
        if (transaction != null) {
            transaction.inputs().add(this);
        }
    }

    /** Does the same for an input, and throws if it cannot be read. */
    public static FileVersion ofInput(Path path) {
        try {
            return of(path);
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    /** Tools such as {@code cp -p} and {@code rsync} set the time of modification back. Nothing can do so to ctime. */
    public static FileVersion unnoted(Path path) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            BasicFileAttributes basic = ShieldedFiles.attributes(path);
            return new FileVersion(path, basic.fileKey(), basic.size(), nanos(basic.lastModifiedTime()), 0);
        }
        Map<String, Object> attributes = Files.readAttributes(path, "unix:size,lastModifiedTime,fileKey,ctime");
        return new FileVersion(
                path,
                attributes.get("fileKey"),
                (Long) Objects.requireNonNull(attributes.get("size")),
                nanos(attributes.get("lastModifiedTime")),
                nanos(attributes.get("ctime")));
    }

    private static long nanos(@Nullable Object time) {
        return time instanceof FileTime known ? known.to(TimeUnit.NANOSECONDS) : 0;
    }

    /** Returns a value that is equal for all names of one file. */
    Object identity() throws IOException {
        if (key == null) {
            return FilePaths.realPath(path);
        }
        // Only the keys of the default file system are known to differ from those of every other.
        return FilePaths.isLocal(path) ? key : List.of(path.getFileSystem(), key);
    }

    /** Tells whether the file is still as it was. */
    public boolean isCurrent() {
        try {
            return equals(unnoted(path));
        } catch (IOException gone) {
            return false;
        }
    }

    /** Throws unless the file is still as it was, and so vouches for all that has been read from it since. */
    public void requireCurrent() {
        if (!isCurrent()) {
            throw ResourceException.changed(path.toString());
        }
    }

    /** Returns the bytes of this version, as a stream that throws rather than give those of another. */
    public InputStream open() throws IOException {
        boolean isLocal = FilePaths.isLocal(path);
        InputStream checked = new FilterInputStream(ShieldedFiles.newInputStream(path)) {
            @Override
            public int read() throws IOException {
                return vouchedFor(in.read());
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = isLocal
                        ? vouchedFor(in.read(bytes, offset, length))
                        : ShieldedFiles.reading(path, () -> vouchedFor(in.readNBytes(bytes, offset, length)));
                return count == 0 && length > 0 ? -1 : count;
            }
        };
        // Elsewhere each check may be a request to a server, so the reads are made few and long.
        return isLocal ? checked : new BufferedInputStream(checked, REMOTE_READ);
    }

    private int vouchedFor(int result) {
        requireCurrent();
        return result;
    }

    /** Written out, since the generated methods of a record are slow to start. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileVersion that
                && path.equals(that.path)
                && Objects.equals(key, that.key)
                && size == that.size
                && modifiedNanos == that.modifiedNanos
                && changedNanos == that.changedNanos;
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}

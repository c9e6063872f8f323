package io.dstream;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was at one moment. Two versions are equal if nothing was done to it in between.
 *
 * @param path the file
 * @param attributes what any write, or another file under its name, would alter
 */
public record FileVersion(Path path, Map<String, Object> attributes) {
    /** Takes note of a file as it is now. */
    public static FileVersion of(Path path) throws IOException {
        FileVersion version = unnoted(path);
        FilesRead.note(version);
        Transaction transaction = Transaction.current();
        if (transaction != null) {
            transaction.inputs().add(version);
        }
        return version;
    }

    static FileVersion unnoted(Path path) throws IOException {
        return new FileVersion(path, attributesOf(path));
    }

    /** Returns a value that is equal for all names of one file. */
    Object identity() throws IOException {
        Object key = attributes.get("fileKey");
        return key == null ? path.toRealPath() : key;
    }

    /** Tools such as {@code cp -p} and {@code rsync} set the time of modification back. Nothing can do so to ctime. */
    private static Map<String, Object> attributesOf(Path path) throws IOException {
        boolean isUnix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        return Files.readAttributes(
                path, isUnix ? "unix:size,lastModifiedTime,fileKey,ctime" : "size,lastModifiedTime,fileKey");
    }

    /** Tells whether the file is still as it was. */
    public boolean isCurrent() {
        try {
            return attributes.equals(attributesOf(path));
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
        return new FilterInputStream(Files.newInputStream(path)) {
            @Override
            public int read() throws IOException {
                return vouchedFor(in.read());
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return vouchedFor(in.read(bytes, offset, length));
            }
        };
    }

    private int vouchedFor(int result) {
        requireCurrent();
        return result;
    }

    /** Written out, since the generated methods of a record are slow to start. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileVersion that && path.equals(that.path) && attributes.equals(that.attributes);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}

package io.dstream.internal.exec;

import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** What the JDK offers only for the default file system, for the paths of any. */
public final class FilePaths {
    private FilePaths() {}

    /** Tells whether a path is of the default file system, which alone is sure to have file channels, locks and renames. */
    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Returns the bytes of a file, or 0 if it cannot be read, which whoever opens it will report. */
    public static long sizeOrZero(Path file) {
        try {
            return ShieldedFiles.size(file);
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** Returns the name of an existing file without links. A file system that has none need not offer to resolve them. */
    public static Path realPath(Path path) throws IOException {
        try {
            return path.toRealPath();
        } catch (UnsupportedOperationException noLinks) {
            return path.toAbsolutePath().normalize();
        }
    }

    /** Resolves a relative path, which may be of another file system, against a folder. */
    public static Path resolve(Path folder, Path relative) {
        if (folder.getFileSystem().equals(relative.getFileSystem())) {
            return folder.resolve(relative);
        }
        Path resolved = folder;
        for (Path name : relative) {
            resolved = resolved.resolve(name.toString());
        }
        return resolved;
    }

    /** Tells whether a path is another, or lies below it. {@code startsWith} alone takes two zip files for one. */
    public static boolean isWithin(Path path, Path folder) {
        return path.getFileSystem().equals(folder.getFileSystem()) && path.startsWith(folder);
    }
}

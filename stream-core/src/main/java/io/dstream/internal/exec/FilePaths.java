package io.dstream.internal.exec;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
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
            return Files.size(file);
        } catch (IOException unreadable) {
            return 0;
        }
    }

    /** Tells whether a path is another, or lies below it. {@code startsWith} alone takes two zip files for one. */
    public static boolean isWithin(Path path, Path folder) {
        return path.getFileSystem().equals(folder.getFileSystem()) && path.startsWith(folder);
    }
}

package io.dstream.sources.internal.zip;

import io.dstream.ResourceException;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Paths that lead into a zip archive as if it were a folder, such as {@code transit.zip/stops.txt}. */
public final class ZipPaths {
    private static final String EXTENSION = ".zip";

    private ZipPaths() {}

    /** Returns the archive that a path is, or lies in, if any. */
    public static @Nullable Path archiveOf(Path path) {
        for (Path above = path; above != null; above = above.getParent()) {
            String name = above.toString().toLowerCase(Locale.ROOT);
            if (!name.contains(EXTENSION)) {
                return null;
            }
            if (name.endsWith(EXTENSION) && ShieldedFiles.isRegularFile(above) && startsLikeArchive(above)) {
                return above;
            }
        }
        return null;
    }

    /** Text may be written under any name. */
    private static boolean startsLikeArchive(Path file) {
        try (InputStream start = ShieldedFiles.newInputStream(file)) {
            return start.read() == 'P' && start.read() == 'K' && start.read() < '\t';
        } catch (IOException failure) {
            throw ResourceException.unreadable(file, failure);
        }
    }

    /** Returns the one file in an archive, and any other path as it is. */
    public static Path enter(Path path) {
        return path.equals(archiveOf(path)) ? new ZipArchive(path).onlyFile() : path;
    }

    /** Returns what an archive calls a path within it. */
    public static String nameIn(Path archive, Path path) {
        return archive.relativize(path).toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    static boolean isHidden(String name) {
        return name.startsWith(".") || name.contains("/.") || name.startsWith("__MACOSX/");
    }
}

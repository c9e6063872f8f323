package io.dstream.sources;

import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.List;

/** Finds the files that a pattern names. */
public final class Globs {
    private Globs() {}

    /**
     * Returns the files that match a {@link Glob} such as {@code logs/*.csv}, in order of name, leaving out hidden ones as a
     * shell does. A name that exists, or has no wildcard, means just that file. A run that reads this list refuses to
     * replace one of several matches, since that may hold the rows of the others already.
     */
    public static List<Path> expand(String glob) {
        return Glob.of(glob).files(notice -> {});
    }

    /** Does the same on any file system, such as a zip file. */
    public static List<Path> expand(FileSystem fileSystem, String glob) {
        return Glob.of(fileSystem, glob).files(notice -> {});
    }
}

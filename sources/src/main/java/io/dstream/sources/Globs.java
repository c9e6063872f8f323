package io.dstream.sources;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that a pattern names. */
public final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private Globs() {}

    /**
     * Returns the files that match a glob such as {@code logs/*.csv}, in order of name, leaving out hidden ones as a shell
     * does. A name that exists, or has no wildcard, means just that file.
     */
    public static List<Path> expand(String glob) {
        try {
            Matcher wildcard = WILDCARD.matcher(glob);
            if (!wildcard.find() || Files.exists(Path.of(glob))) {
                return List.of(Path.of(glob));
            }
            int folderEnd = glob.lastIndexOf('/', wildcard.start()) + 1;
            List<Path> files = matches(Path.of(glob.substring(0, folderEnd)), glob.substring(folderEnd));
            if (files.isEmpty()) {
                throw new ResourceException("No file matches " + Messages.visible(glob) + ". Check the path.");
            }
            return files;
        } catch (InvalidPathException | PatternSyntaxException malformed) {
            throw new PlanException(Messages.quote(glob) + " is neither a file nor a glob.");
        } catch (UncheckedIOException failure) {
            throw new ResourceException("list " + Messages.visible(glob), Objects.requireNonNull(failure.getCause()));
        } catch (IOException failure) {
            throw new ResourceException("list " + Messages.visible(glob), failure);
        }
    }

    private static List<Path> matches(Path folder, String pattern) throws IOException {
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern);
        int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
        boolean wantsHidden = isHidden(pattern);
        try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> matcher.matches(folder.relativize(file)) && !Files.isDirectory(file))
                    .filter(file ->
                            wantsHidden || !isHidden(folder.relativize(file).toString()))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isHidden(String relativePath) {
        return relativePath.startsWith(".") || relativePath.contains("/.");
    }
}

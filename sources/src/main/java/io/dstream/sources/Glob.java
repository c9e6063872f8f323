package io.dstream.sources;

import io.dstream.PlanException;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.listing.GlobWalk;
import io.dstream.sources.internal.listing.MatchedFiles;
import io.dstream.sources.internal.listing.TableLogs;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern of file names, such as {@code logs/*.csv}. It is immutable, and searches the folders anew each time it is
 * asked for its files.
 *
 * <p>{@code *} is any part of one name, {@code **} any part of a path, {@code ?} one character, {@code [a-c]} or
 * {@code [!a-c]} one of a class, and <code>{a,b}</code> one of some patterns. A backslash makes the next character plain. No
 * wildcard matches a hidden name, or a marker such as {@code _SUCCESS}. A name that exists, or has no wildcard, means just
 * that file.
 */
public final class Glob {
    private static final int MAX_LENGTH = 16_384;
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    private final String text;
    /** How much of the text is a plain name. */
    private final int baseLength;

    private final Path base;

    private Glob(String text, int baseLength, Path base) {
        this.base = base;
        this.text = text;
        this.baseLength = baseLength;
    }

    /** Returns the glob that a text spells, in at most 16,384 characters. */
    public static Glob of(String text) {
        return of(FileSystems.getDefault(), text);
    }

    /** Returns the plain name of a path that exists, and otherwise the glob that it spells on its file system. */
    public static Glob of(Path path) {
        String text = path.toString();
        return Files.exists(path) ? new Glob(text, text.length(), path) : of(path.getFileSystem(), text);
    }

    /** Returns the glob that a text spells on any file system, such as a zip file. */
    public static Glob of(FileSystem fileSystem, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new PlanException(Messages.quote(text) + " is longer than the " + MAX_LENGTH
                    + " characters that a glob may have. Split it into several.");
        }
        try {
            int baseLength = Files.exists(fileSystem.getPath(text)) ? text.length() : baseLength(fileSystem, text);
            return new Glob(text, baseLength, fileSystem.getPath(text.substring(0, baseLength)));
        } catch (InvalidPathException malformed) {
            throw new PlanException(Messages.quote(text) + " is neither a file nor a glob.");
        }
    }

    /** A folder that exists is itself too, as {@code data [old]} is. */
    private static int baseLength(FileSystem fileSystem, String text) {
        Matcher wildcard = WILDCARD.matcher(text);
        int from = 0;
        while (wildcard.find(from)) {
            from = text.indexOf('/', wildcard.start());
            if (from < 0 || !ShieldedFiles.isDirectory(fileSystem.getPath(text.substring(0, from)))) {
                return text.lastIndexOf('/', wildcard.start()) + 1;
            }
        }
        return text.length();
    }

    /** Returns whether it is the plain name of one file or folder. */
    public boolean isPlain() {
        return baseLength == text.length();
    }

    /** Returns the folder before the first wildcard, or all of a plain name. */
    public Path base() {
        return base;
    }

    /**
     * Returns the files that match, in order of name, and tells of any links and folders that it leaves out.
     * It refuses the files of a Delta, Hudi or Iceberg table, or of a Spark stream, since a log says which of those count.
     */
    public List<Path> files(Consumer<String> notices) {
        if (isPlain()) {
            return List.of(base());
        }
        MatchedFiles matches = new GlobWalk(text, baseLength, base).matches();
        List<Path> files = FileLists.foundBy(text, matches.files());
        files.forEach(new TableLogs()::refuseAbove);
        FileLists.noteTable(files);
        matches.notices().forEach(notices);
        return files;
    }

    @Override
    public String toString() {
        return text;
    }
}

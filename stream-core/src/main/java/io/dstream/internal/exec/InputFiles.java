package io.dstream.internal.exec;

import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files that a {@link Transaction} has read. They are known by identity, so no link or other spelling hides one. */
public final class InputFiles {
    private final Map<Object, Path> byIdentity = new HashMap<>();

    /** The lists of files that were read as one table, each with the glob or folder that gave it, if one did. */
    private final Map<List<Path>, @Nullable String> tables = new LinkedHashMap<>();

    /** The identities of the files that hold a database. */
    private final Set<Object> databases = new HashSet<>();

    /** What each source has found of its files. All runs of a job share that, so they see the same rows of a file that grows. */
    private final IdentityHashMap<Object, Object> openings = new IdentityHashMap<>(4);

    private final Set<FileVersion> pinned = new HashSet<>();

    InputFiles() {}

    /** Goes on with the files as an earlier try or run of the same job opened them. */
    void continueFrom(InputFiles earlier) {
        openings.putAll(earlier.openings);
        pinned.addAll(earlier.pinned);
        tables.putAll(earlier.tables);
    }

    /** Returns what an owner found when this job first opened its files. */
    public <T> T openingOf(Object owner, Class<T> type, Supplier<T> first) {
        Object opening = openings.get(owner);
        if (opening == null) {
            opening = first.get();
            openings.put(owner, opening);
        }
        return type.cast(opening);
    }

    /** Records, if this thread is in a transaction, that it reads a version of a file even after that has grown. */
    public static void notePinned(FileVersion version) throws IOException {
        version.note();
        Transaction transaction = Transaction.current();
        if (transaction != null) {
            transaction.inputs().pinned.add(version);
        }
    }

    boolean isPinned(FileVersion version) {
        return pinned.contains(version);
    }

    void add(FileVersion file) throws IOException {
        byIdentity.putIfAbsent(file.identity(), file.path());
    }

    /** Records, if this thread is in a transaction, that files are read as one table, perhaps as what a pattern found. */
    public static void noteTable(List<Path> files, @Nullable String pattern) {
        Transaction transaction = Transaction.current();
        if (transaction != null && (files.size() > 1 || pattern != null)) {
            transaction.inputs().tables.putIfAbsent(files, pattern);
        }
    }

    /** Takes note of the file of a database. It holds more than a query reads, so not even a result may replace it. */
    public static void noteDatabase(Path file) throws IOException {
        Object identity = FileVersion.of(file).identity();
        Transaction transaction = Transaction.current();
        if (transaction != null) {
            transaction.inputs().databases.add(identity);
        }
    }

    /** Throws if an output would destroy an input, or would be made of its own earlier rows. */
    public void requireSparedBy(Transaction.FileOutput output) {
        if (!Files.exists(output.target())) {
            return;
        }
        try {
            if (output.isResult()) {
                for (Map.Entry<List<Path>, @Nullable String> table : tables.entrySet()) {
                    requireNoFeedback(output, table.getKey(), table.getValue());
                }
            }
            FileVersion old = FileVersion.unnoted(output.target());
            Object identity = old.identity();
            Path input = byIdentity.get(identity);
            if (input == null && !output.isResult()) {
                input = listedAt(output.target());
            }
            if (input != null && (!output.isResult() || databases.contains(identity))) {
                throw new PlanException(
                        Diagnostic.of("Writing " + Messages.visible(output.name()) + " would replace the input "
                                        + Messages.visible(input.toString()) + ". Name another file.")
                                .at(Place.of(output.name())));
            }
            for (FileVersion read : pinned) {
                if (input != null
                        && !output.isAppending()
                        && read.size() < old.size()
                        && read.identity().equals(identity)) {
                    throw new IOException(
                            "rows have been added to it since it was read, and would be lost. Name another file");
                }
            }
        } catch (IOException failure) {
            throw ResourceException.unwritable(output.name(), failure);
        }
    }

    /** A file of a table is an input even if a filter left it unopened, and so is all that is in a folder of Bcols. */
    private @Nullable Path listedAt(Path place) throws IOException {
        for (List<Path> table : tables.keySet()) {
            for (Path file : table) {
                if ((ShieldedFiles.isRegularFile(file) || ShieldedFiles.isDirectory(file))
                        && FilePaths.isWithin(place, FilePaths.realPath(file))) {
                    return file;
                }
            }
        }
        return null;
    }

    /**
     * A list that a shell made of a glob looks like one that was typed. But an output can hold the rows of another file of
     * the list only if that one is older, so adding new files to a running total is still allowed.
     */
    private static void requireNoFeedback(Transaction.FileOutput output, List<Path> files, @Nullable String pattern)
            throws IOException {
        Path own = null;
        Path oldestOther = null;
        FileTime oldest = null;
        for (Path file : files.stream().filter(ShieldedFiles::isRegularFile).toList()) {
            FileTime modified = ShieldedFiles.attributes(file).lastModifiedTime();
            if (FilePaths.isWithin(FilePaths.realPath(file), output.target())) {
                own = file;
            } else if (oldest == null || modified.compareTo(oldest) < 0) {
                oldestOther = file;
                oldest = modified;
            }
        }
        if (own == null || oldest == null) {
            return;
        }
        if (pattern != null || oldest.compareTo(ShieldedFiles.attributes(own).lastModifiedTime()) < 0) {
            throw new PlanException(
                    Diagnostic.of("The output " + Messages.visible(output.name()) + " is also among the files "
                                    + (pattern == null ? "to read" : "that " + Messages.visible(pattern) + " gives")
                                    + ", so the rows of " + Messages.visible(String.valueOf(oldestOther))
                                    + " may be in it twice. Name another output, or delete the old one first."
                                    + " To add rows to it, append, or read it alone and stack the others.")
                            .at(Place.of(output.name())));
        }
    }
}

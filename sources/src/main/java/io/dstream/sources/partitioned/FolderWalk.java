package io.dstream.sources.partitioned;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.listing.MarkerFiles;
import io.dstream.sources.internal.listing.MatchedFiles;
import io.dstream.sources.internal.listing.TableLogs;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the data files of a partitioned folder, in order of name, and checks that they are one table. */
final class FolderWalk {
    private final List<Path> files = new ArrayList<>();
    /** The columns that the folders name, from the outermost in. */
    private final List<String> keys = new ArrayList<>();

    private final List<Path> underscored = new ArrayList<>();
    private final TableLogs logs = new TableLogs();
    private final MatchedFiles matches;

    private FolderWalk(Path folder) {
        matches = new MatchedFiles(folder.toString(), folder);
    }

    static List<Path> files(Path folder, Consumer<String> notices) {
        FolderWalk walk = new FolderWalk(folder);
        try {
            walk.walk(folder, new ArrayList<>(), false);
        } catch (IOException failure) {
            throw ResourceException.unreadable(folder, failure);
        }
        if (walk.files.isEmpty()) {
            throw new ResourceException(
                    Diagnostic.of("The folder " + Messages.visible(folder.toString()) + " holds no data file. "
                                    + (walk.underscored.isEmpty()
                                            ? "Check the path."
                                            : "Name those that start with _ by a glob."))
                            .at(Place.of(folder.toString()))
                            .about(folder.toString()));
        }
        walk.files.retainAll(new HashSet<>(walk.matches.files()));
        walk.matches.notices().forEach(notices);
        walk.noteUnderscored(notices);
        return walk.files;
    }

    private void walk(Path folder, List<String> above, boolean isLinked) throws IOException {
        TableLogs.refuseAt(folder);
        // Taking its version lets what was worked out from the folder know when files come or go.
        FileVersion.of(folder);
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.sorted().toList();
        }
        for (Path entry : entries) {
            String name = String.valueOf(entry.getFileName());
            if (name.startsWith(".") || MarkerFiles.isMarker(entry)) {
                continue;
            }
            if (MarkerFiles.namesKey(entry) && ShieldedFiles.isDirectory(entry)) {
                descend(entry, above, isLinked || ShieldedFiles.isSymbolicLink(entry));
            } else if (name.startsWith("_")) {
                underscored.add(entry);
            } else {
                add(entry, above);
                matches.add(entry, isLinked || ShieldedFiles.isSymbolicLink(entry));
            }
        }
    }

    private void descend(Path folder, List<String> above, boolean isLinked) throws IOException {
        // Refusing a column that comes twice also ends a loop of links.
        above.add(Listing.newColumn(folder, above));
        walk(folder, above, isLinked);
        above.remove(above.size() - 1);
    }

    private void add(Path file, List<String> above) {
        logs.refuseAbove(file);
        if (ShieldedFiles.isDirectory(file) && !MarkerFiles.isBcols(file)) {
            TableLogs.refuseBelow(file);
            // With an extension, it may be a part in a format of the user's own.
            if (extension(file).isEmpty()) {
                throw new DataException(
                        Messages.aboutFile(
                                file,
                                " is a folder, but not one of the form COL=value. Move it away, or name the files by a glob with **."));
            }
        }
        if (files.isEmpty()) {
            keys.addAll(above);
        } else if (!above.equals(keys)) {
            throw unlikeFirst(file, "in folders of the same columns");
        } else if (!extension(file).equals(extension(files.get(0)))) {
            // A backup or a note, if taken for CSV, would add rows.
            throw unlikeFirst(file, "of one format");
        }
        files.add(file);
    }

    private DataException unlikeFirst(Path file, String what) {
        return new DataException(Messages.aboutFile(
                        file,
                        " and " + Messages.visible(files.get(0).toString()) + " are not " + what
                                + ". Move one away, or name the files by a glob.")
                .as(DstreamException.Kind.FILES_DIFFER));
    }

    /** Hive, Spark and pyarrow take such names for hidden, but whoever chose one may not have known. */
    private void noteUnderscored(Consumer<String> notices) {
        List<String> likeData = underscored.stream()
                .filter(entry ->
                        ShieldedFiles.isDirectory(entry) || extension(entry).equals(extension(files.get(0))))
                .map(Path::toString)
                .toList();
        if (!likeData.isEmpty()) {
            notices.accept("As in Hive, a folder is read without the names that start with _: "
                    + Messages.list(likeData) + ". To read them too, name the files by a glob.");
        }
    }

    /** Returns the extension under that of any compression, or nothing. */
    private static String extension(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String plain = Compression.of(file).isPresent() ? name.substring(0, name.lastIndexOf('.')) : name;
        return plain.contains(".") ? plain.substring(plain.lastIndexOf('.')) : "";
    }
}

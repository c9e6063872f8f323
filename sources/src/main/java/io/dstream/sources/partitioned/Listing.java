package io.dstream.sources.partitioned;

import io.dstream.DataException;
import io.dstream.FileVersion;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.sources.Compression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data files of a partitioned folder, in order of name, with what the folders above each say of it. */
final class Listing {
    final List<Path> files = new ArrayList<>();
    /** The columns that the folders name, from the outermost in. */
    final List<String> keys = new ArrayList<>();
    /** The columns that were written, or none if another program wrote them. */
    final Schema noted;

    Listing(Path folder) {
        try {
            noted = FolderNote.read(folder).map(FolderNote::columns).orElse(Schema.of());
            walk(folder, new ArrayList<>());
        } catch (IOException failure) {
            throw new ResourceException("read " + Messages.visible(folder.toString()), failure);
        }
        if (files.isEmpty()) {
            throw new ResourceException(
                    "The folder " + Messages.visible(folder.toString()) + " holds no data file. Check the path.");
        }
    }

    private void walk(Path folder, List<String> above) throws IOException {
        // Taking its version lets what was worked out from the folder know when files come or go.
        FileVersion.of(folder);
        List<Path> entries;
        try (Stream<Path> listed = Files.list(folder)) {
            entries = listed.sorted().toList();
        }
        for (Path entry : entries) {
            String name = String.valueOf(entry.getFileName());
            if (name.startsWith(".") || name.endsWith(".packed.json")) {
                continue;
            }
            if (name.contains("=") && Files.isDirectory(entry)) {
                descend(entry, above);
            } else if (!name.startsWith("_")) {
                add(entry, above);
            }
        }
    }

    private void descend(Path folder, List<String> above) throws IOException {
        // Java puts this mark for bytes that it cannot decode, which would make different values one.
        if (folder.toString().contains("\uFFFD") && !folder.toFile().exists()) {
            throw new DataException(
                    Messages.visible(folder.toString())
                            + ": the name of this folder is not UTF-8, or the locale is not. Rename it, or set LC_ALL=C.UTF-8.");
        }
        String column = HiveNames.column(folder);
        // This also ends a loop of links.
        if (above.contains(column)) {
            throw new DataException(Messages.visible(folder.toString()) + " names the column " + Messages.quote(column)
                    + " twice. Move or rename it.");
        }
        above.add(column);
        walk(folder, above);
        above.remove(above.size() - 1);
    }

    private void add(Path file, List<String> above) {
        if (files.isEmpty()) {
            keys.addAll(above);
        } else if (!above.equals(keys)) {
            throw new DataException(Messages.visible(file + " and " + files.get(0))
                    + " are not in folders of the same columns. Move one away, or name the files by a glob.");
        } else if (!extension(file).equals(extension(files.get(0)))) {
            // A backup or a note, if taken for CSV, would add rows.
            throw new DataException(Messages.visible(file + " and " + files.get(0))
                    + " are not of one format. Move one away, or name the files by a glob.");
        }
        files.add(file);
    }

    /** Returns the extension under that of any compression, or nothing. */
    private static String extension(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String plain = Compression.of(file).isPresent() ? name.substring(0, name.lastIndexOf('.')) : name;
        return plain.contains(".") ? plain.substring(plain.lastIndexOf('.')) : "";
    }

    /** Returns the value of a key for each file. */
    List<@Nullable String> values(int key) {
        List<@Nullable String> values = new ArrayList<>();
        for (Path file : files) {
            values.add(HiveNames.value(file.subpath(0, file.getNameCount() - keys.size() + key)));
        }
        return values;
    }
}

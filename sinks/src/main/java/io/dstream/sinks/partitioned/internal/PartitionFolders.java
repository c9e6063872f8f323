package io.dstream.sinks.partitioned.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import io.dstream.sources.partitioned.internal.HiveNames;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the folder of each key. Keys come in order, so each folder is made just once. */
final class PartitionFolders {
    /** The limit of the common file systems. */
    private static final int MAX_NAME_BYTES = 255;

    private final Path root;
    private final int[] keys;
    private final Run run;
    private final Function<Path, Optional<Path>> existing;
    /** The root, and then the latest folder at each level, relative to the root. */
    private final List<Path> folders = new ArrayList<>();

    private final Column[] latest;

    /** Takes what finds, among the folders that are already there, one of the same keys as a path. */
    PartitionFolders(Path root, int[] keys, Function<Path, Optional<Path>> existing, Run run) {
        this.run = run;
        this.root = root;
        this.keys = keys;
        this.existing = existing;
        this.latest = new Column[keys.length];
        folders.add(root.relativize(root));
    }

    /** Makes the folder of a row's key, which differs from the last, and returns its path within the root. */
    Path create(Chunk chunk, int row) throws IOException {
        int level = 0;
        while (level < folders.size() - 1 && chunk.column(keys[level]).sameKey(row, latest[level], 0)) {
            level++;
        }
        folders.subList(level + 1, folders.size()).clear();
        for (; level < keys.length; level++) {
            latest[level] = chunk.column(keys[level]).slice(row, row + 1).copy();
            String column = chunk.schema().field(keys[level]).name();
            folders.add(create(folders.get(level), column, spelling(latest[level], column, folders.get(level))));
        }
        return folders.get(keys.length);
    }

    private @Nullable String spelling(Column key, String column, Path parent) {
        if (key.isNull(0)) {
            return null;
        }
        String text = key.text(0);
        if (text.isEmpty()) {
            run.notice("The empty string in " + Messages.quote(column) + " has the folder " + HiveNames.of(column, text)
                    + ", since Spark refuses one with no value. Other programs read that name as the value;"
                    + " to avoid it, make the empty string null or other text.");
        }
        if (key.type().isFloat() && (text.equals("-0.0") || text.equals("0.0"))) {
            // The two zeros are one key, whose folder the first release named after either.
            return existing.apply(parent.resolve(HiveNames.of(column, "-0.0"))).isPresent() ? "-0.0" : "0.0";
        }
        return text;
    }

    private Path create(Path parent, String column, @Nullable String value) throws IOException {
        try {
            return create(parent.resolve(checked(HiveNames.of(column, value))));
        } catch (FileAlreadyExistsException | InvalidPathException sameOrUnspellable) {
            // The file system ignores case, or the locale has no such letter.
            return create(parent.resolve(checked(HiveNames.spelledOut(column, value))));
        }
    }

    private Path create(Path folder) throws IOException {
        Optional<Path> old = existing.apply(folder);
        if (old.isEmpty()) {
            Files.createDirectory(root.resolve(folder));
        }
        return old.orElse(folder);
    }

    private static String checked(String name) {
        int length = name.getBytes(StandardCharsets.UTF_8).length;
        if (length > MAX_NAME_BYTES) {
            throw new DataException(
                    Diagnostic.of("The folder " + Messages.quote(name) + " would have a name of " + length
                                    + " bytes, and file systems allow " + MAX_NAME_BYTES
                                    + ". Partition by shorter values, such as substr or hash gives.")
                            .about(name));
        }
        return name;
    }
}

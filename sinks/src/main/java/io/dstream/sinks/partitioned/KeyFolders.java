package io.dstream.sinks.partitioned;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Messages;
import io.dstream.sources.partitioned.HiveNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the folder of each key. Keys come in order, so each folder is made just once. */
final class KeyFolders {
    /** The limit of the common file systems. */
    private static final int MAX_NAME_BYTES = 255;

    private final int[] keys;
    /** The root, and then the latest folder at each level. */
    private final List<Path> folders = new ArrayList<>();

    private final Column[] latest;

    KeyFolders(Path root, int[] keys) {
        this.keys = keys;
        this.latest = new Column[keys.length];
        folders.add(root);
    }

    /** Makes the folder of a row's key, which differs from the last, and returns it. */
    Path create(Chunk chunk, int row) throws IOException {
        int level = 0;
        while (level < folders.size() - 1 && chunk.column(keys[level]).sameKey(row, latest[level], 0)) {
            level++;
        }
        folders.subList(level + 1, folders.size()).clear();
        for (; level < keys.length; level++) {
            latest[level] = chunk.column(keys[level]).slice(row, row + 1).copy();
            String value = latest[level].isNull(0) ? null : latest[level].text(0);
            folders.add(
                    create(folders.get(level), chunk.schema().field(keys[level]).name(), value));
        }
        return folders.get(keys.length);
    }

    private static Path create(Path parent, String column, @Nullable String value) throws IOException {
        try {
            return Files.createDirectory(parent.resolve(checked(HiveNames.of(column, value))));
        } catch (FileAlreadyExistsException | InvalidPathException sameOrUnspellable) {
            // The file system ignores case, or the locale has no such letter.
            return Files.createDirectory(parent.resolve(checked(HiveNames.spelledOut(column, value))));
        }
    }

    private static String checked(String name) {
        int length = name.getBytes(StandardCharsets.UTF_8).length;
        if (length > MAX_NAME_BYTES) {
            throw new DataException("The folder " + Messages.quote(name) + " would have a name of " + length
                    + " bytes, and file systems allow " + MAX_NAME_BYTES
                    + ". Partition by shorter values, such as substr or hash gives.");
        }
        return name;
    }
}

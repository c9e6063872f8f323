package io.dstream.sources.internal.listing;

import io.dstream.DataException;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses tables whose log says which of their files count, since the others hold deleted or unfinished rows. */
public final class TableLogs {
    private static final int MAX_FOLDERS_SEARCHED = 1000;
    private static final Pattern COLUMNAR = Pattern.compile("(?i).*\\.(parquet|orc|avro)");

    private enum Log {
        DELTA("_delta_log", "a Delta table"),
        HUDI(".hoodie", "a Hudi table"),
        ICEBERG("metadata", "an Iceberg table"),
        SPARK("_spark_metadata", "the output of a Spark stream");

        private final String folder;
        private final String table;

        Log(String folder, String table) {
            this.folder = folder;
            this.table = table;
        }

        boolean governs(Path root) {
            Path log = root.resolve(folder);
            // Nearly all are absent, which the first call tells without the cost of an exception.
            return Files.exists(log)
                    && ShieldedFiles.isDirectory(log)
                    && (this != ICEBERG
                            || entries(log).stream()
                                    .anyMatch(entry -> entry.toString().contains(".metadata.json")));
        }
    }

    private final Set<List<Object>> checked = new HashSet<>();

    /** The real folders that are no such tables, and above which there is no need to look again. */
    private final Set<List<Object>> cleared = new HashSet<>();

    /**
     * Throws if a file is part of such a table. Other folders than partitions may lie between them only if the file is of a
     * format that these tables keep their rows in.
     */
    public void refuseAbove(Path file) {
        boolean isColumnar = COLUMNAR.matcher(file.toString()).matches();
        Path parent = file.toAbsolutePath().getParent();
        if (parent == null || !checked.add(List.of(parent, isColumnar))) {
            return;
        }
        Path below = null;
        for (Path folder = MatchedFiles.realPath(parent); folder != null; folder = folder.getParent()) {
            if (!isLog(below) && !cleared.add(List.of(folder, isColumnar))) {
                return;
            }
            refuse(folder, below);
            below = folder;
            if (!isColumnar && !MarkerFiles.namesKey(folder)) {
                return;
            }
        }
    }

    private static boolean isLog(@Nullable Path folder) {
        return folder != null && Stream.of(Log.values()).anyMatch(log -> folder.endsWith(log.folder));
    }

    /** Throws if a folder is such a table. */
    public static void refuseAt(Path folder) {
        refuse(folder, null);
    }

    /** Throws if a folder is such a table or has one not far below it. */
    public static void refuseBelow(Path folder) {
        Queue<Path> pending = new ArrayDeque<>(List.of(folder));
        for (int searched = 0; searched < MAX_FOLDERS_SEARCHED && !pending.isEmpty(); searched++) {
            Path next = pending.remove();
            refuseAt(next);
            entries(next).stream()
                    .filter(ShieldedFiles::isDirectory)
                    .limit(MAX_FOLDERS_SEARCHED - pending.size())
                    .forEach(pending::add);
        }
    }

    /** The files of the log itself may be read. */
    private static void refuse(Path folder, @Nullable Path reachedFrom) {
        for (Log log : Log.values()) {
            if (!folder.resolve(log.folder).equals(reachedFrom) && log.governs(folder)) {
                throw new DataException(
                        Messages.aboutFile(
                                folder,
                                " is " + log.table + ". The log in its "
                                        + log.folder
                                        + " says which files count, and the others hold deleted or unfinished rows."
                                        + " dstream does not read such logs: export the table to plain files with a program that does."));
            }
        }
    }

    /** Returns nothing for a folder that cannot be listed, which is for its reader to report. */
    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException | UncheckedIOException unlisted) {
            return List.of();
        }
    }
}

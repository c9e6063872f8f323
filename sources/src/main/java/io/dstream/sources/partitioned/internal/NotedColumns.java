package io.dstream.sources.partitioned.internal;

import io.dstream.Field;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.sources.internal.listing.MarkerFiles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the {@link FolderNote}s above some files say of them all.
 *
 * @param all the columns of the table with its keys, or none unless every file has a note and the notes agree
 * @param inFiles those that no folder names
 * @param isIntact whether the files are just those that dstream wrote, so that none has other columns
 */
public record NotedColumns(Schema all, List<Field> inFiles, boolean isIntact) {
    public static final NotedColumns NONE = new NotedColumns(Schema.of(), List.of(), false);

    public static NotedColumns of(List<Path> files) {
        Set<Path> seen = new HashSet<>();
        Set<String> keys = new HashSet<>();
        Set<Schema> noted = new HashSet<>();
        boolean isIntact = true;
        for (Path file : files) {
            Path folder = file.toAbsolutePath().normalize().getParent();
            for (; folder != null && seen.add(folder); folder = folder.getParent()) {
                try {
                    Optional<FolderNote> note = FolderNote.read(folder);
                    if (note.isPresent()) {
                        noted.add(note.get().columns());
                        isIntact &= note.get().fingerprint() == FolderNote.fingerprintOf(folder);
                        break;
                    }
                } catch (AccessDeniedException closed) {
                    return NONE;
                } catch (IOException failure) {
                    throw ResourceException.unreadable(folder, failure);
                }
                if (!MarkerFiles.namesKey(folder)) {
                    return NONE;
                }
                keys.add(HiveNames.column(folder));
            }
        }
        if (noted.size() != 1) {
            return NONE;
        }
        Schema all = noted.iterator().next();
        return new NotedColumns(
                all,
                all.fields().stream()
                        .filter(field -> !keys.contains(field.name()))
                        .toList(),
                isIntact);
    }
}

package io.dstream.sources.parquet;

import io.dstream.FileVersion;
import io.dstream.InputFiles;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.sources.union.FileSchemas;
import io.dstream.sources.union.FileUnion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files as a run first found them. Only the footer of the first is kept, however many there are. */
final class ParquetFiles {
    private final List<Path> paths;
    private final List<FileVersion> versions = new ArrayList<>();
    private final Footer first;
    private final TickUnit int96Unit;
    private final FileSchemas schemas = new FileSchemas(Parquet::read);
    private final FileUnion union;
    private long rows;

    ParquetFiles(List<Path> paths, @Nullable String sourceColumn) {
        this.paths = paths;
        InputFiles.noteTable(paths, null);
        try (OpenFile file = new OpenFile(paths.get(0))) {
            Footer inMicros = new Footer(file, TickUnit.MICROS);
            int96Unit = Int96.unitOf(file, inMicros);
            first = int96Unit == TickUnit.MICROS ? inMicros : new Footer(file, int96Unit);
            record(paths.get(0), file, first);
        }
        for (Path path : paths.subList(1, paths.size())) {
            try (OpenFile file = new OpenFile(path)) {
                record(path, file, new Footer(file, int96Unit));
            }
        }
        union = schemas.unite(sourceColumn);
    }

    private void record(Path path, OpenFile file, Footer footer) {
        versions.add(file.version());
        schemas.add(path, footer.schema());
        rows += footer.rows();
    }

    /** Opens a file, which must be as it was. */
    OpenFile reopen(int index) {
        versions.get(index).requireCurrent();
        OpenFile file = new OpenFile(paths.get(index));
        if (!file.version().equals(versions.get(index))) {
            file.close();
            throw ResourceException.changed(file.name());
        }
        return file;
    }

    Footer footer(int index, OpenFile file) {
        return index == 0 ? first : new Footer(file, int96Unit);
    }

    int count() {
        return paths.size();
    }

    Path path(int index) {
        return paths.get(index);
    }

    Schema schema() {
        return union.schema();
    }

    FileUnion union() {
        return union;
    }

    long rows() {
        return rows;
    }

    long size(int index) {
        return paths.get(index).toFile().length();
    }
}

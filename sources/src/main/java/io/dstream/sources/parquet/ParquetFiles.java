package io.dstream.sources.parquet;

import io.dstream.Field;
import io.dstream.FileVersion;
import io.dstream.Messages;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.FileLists;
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
    private final Schema schema;
    private long rows;

    ParquetFiles(List<Path> paths, @Nullable String sourceColumn) {
        this.paths = paths;
        try (OpenFile file = new OpenFile(paths.get(0))) {
            Footer inMicros = new Footer(file, TickUnit.MICROS);
            int96Unit = Int96.unitOf(file, inMicros);
            first = int96Unit == TickUnit.MICROS ? inMicros : new Footer(file, int96Unit);
            record(file, first);
        }
        for (Path path : paths.subList(1, paths.size())) {
            try (OpenFile file = new OpenFile(path)) {
                Footer footer = new Footer(file, int96Unit);
                requireSameColumns(path, footer.schema());
                record(file, footer);
            }
        }
        List<Field> fields = new ArrayList<>(first.schema().fields());
        if (sourceColumn != null) {
            fields.add(new Field(sourceColumn, Type.STRING));
        }
        schema = Schema.of(fields);
    }

    private void record(OpenFile file, Footer footer) {
        versions.add(file.version());
        rows += footer.rows();
    }

    private void requireSameColumns(Path file, Schema found) {
        Schema expected = first.schema();
        String difference = found.size() == expected.size()
                ? null
                : "it has " + Messages.count(found.size(), "column") + ", not " + expected.size();
        for (Field field : expected.fields()) {
            int position = found.find(field.name());
            if (position < 0 || !found.field(position).name().equals(field.name())) {
                difference = "it has no column " + Messages.quote(field.name());
                break;
            }
            if (!found.field(position).equals(field)) {
                difference = "it has " + found.field(position) + ", not " + field;
                break;
            }
        }
        if (difference != null) {
            throw FileLists.unlike(file, paths.get(0), difference);
        }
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

    /** Returns the columns of the files, followed by the source column if there is one. */
    Schema schema() {
        return schema;
    }

    long rows() {
        return rows;
    }

    long size(int index) {
        return paths.get(index).toFile().length();
    }
}

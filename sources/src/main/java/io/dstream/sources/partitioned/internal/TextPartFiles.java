package io.dstream.sources.partitioned.internal;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.spi.Notation;
import io.dstream.spi.TextSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Files of text as one run found them. Some can be read without the others only if a note gives all their types. */
public final class TextPartFiles implements PartFiles {
    private final Partitioned.FileReader reader;
    private final Partitioned.FileReader readerOfAll;
    private final List<Path> files;
    private final List<Field> known;
    private final Run run;
    private final Source planned;
    private final Schema schema;

    /** Takes a second reader for all the files, which gives the same source each time. */
    public TextPartFiles(
            List<Path> files,
            NotedColumns noted,
            Partitioned.FileReader reader,
            Partitioned.FileReader readerOfAll,
            Run run) {
        this.reader = reader;
        this.readerOfAll = readerOfAll;
        this.files = files;
        this.run = run;
        Optional<Source> first = noted.isIntact() ? declared(files.subList(0, 1), noted.inFiles()) : Optional.empty();
        known = first.isPresent() ? noted.inFiles() : present(noted.inFiles());
        planned = first.orElseGet(this::all);
        schema = planned.draftSchema(run);
    }

    /** Returns the files unless they all lack one of the columns, as those from before it was appended do. */
    private Optional<Source> declared(List<Path> some, List<Field> columns) {
        return drafted(reader.read(some, columns, FILE_COLUMN));
    }

    private Optional<Source> drafted(Source source) {
        try {
            source.draftSchema(run);
            return Optional.of(source);
        } catch (PlanException lacksAColumn) {
            return Optional.empty();
        }
    }

    /** Returns those of some columns that any of the files has. */
    private List<Field> present(List<Field> columns) {
        if (columns.isEmpty()
                || drafted(readerOfAll.read(files, columns, FILE_COLUMN)).isPresent()) {
            return columns;
        }
        Schema found = reader.read(files, List.of(), FILE_COLUMN).schema();
        return columns.stream().filter(column -> found.find(column.name()) >= 0).toList();
    }

    private Source all() {
        return readerOfAll.read(files, known, FILE_COLUMN);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isInEveryFile(int position) {
        return false;
    }

    @Override
    public @Nullable Notation notation(String column) {
        return planned instanceof TextSource text ? text.notation(column, run) : null;
    }

    @Override
    public Source including(List<Path> some) {
        boolean isAllKnown = known.size() == schema.size() - 1;
        return isAllKnown && some.size() < files.size() ? declared(some, known).orElseGet(this::all) : all();
    }
}

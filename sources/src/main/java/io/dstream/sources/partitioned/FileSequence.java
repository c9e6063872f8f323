package io.dstream.sources.partitioned;

import io.dstream.Cursor;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.FileLists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Files with the same columns, in any order, as one unsegmented table. It is immutable. Only the first file is opened to
 * plan a run, and only one is open at a time.
 */
public final class FileSequence implements Source {
    private final List<Path> files;
    private final Function<Path, Source> format;
    private final List<Field> expected;
    private final @Nullable String sourceColumn;
    private final int chunkSize;

    private FileSequence(
            List<Path> files,
            Function<Path, Source> format,
            List<Field> expected,
            @Nullable String sourceColumn,
            int chunkSize) {
        this.files = files;
        this.format = format;
        this.expected = expected;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Reads files of a format that holds its own types, as in {@code of(files, Packed::read)}. */
    public static FileSequence of(List<Path> files, Function<Path, Source> format) {
        return new FileSequence(FileLists.atLeastOne(files), format, List.of(), null, DEFAULT_CHUNK_SIZE);
    }

    /** Takes these columns, if any, rather than those of the first file. */
    FileSequence expecting(List<Field> columns) {
        return new FileSequence(files, format, columns, sourceColumn, chunkSize);
    }

    /** Adds a last column with the name of each row's file. */
    public FileSequence sourceColumn(String name) {
        return new FileSequence(files, format, expected, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees. */
    public FileSequence chunkSize(int rows) {
        return new FileSequence(files, format, expected, sourceColumn, Cursor.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        List<Field> fields = new ArrayList<>(
                expected.isEmpty() ? format.apply(files.get(0)).schema().fields() : expected);
        if (sourceColumn != null) {
            fields.add(new Field(sourceColumn, Type.STRING));
        }
        return Schema.of(fields);
    }

    @Override
    public Schema draftSchema(Run run) {
        return run.stateOf(this, Schema.class, this::schema);
    }

    @Override
    public Dstream scan(Request request) {
        return new SequenceScan(draftSchema(request.run()), sourceColumn != null, files, format, request);
    }

    @Override
    public String toString() {
        return FileLists.describe(files);
    }
}

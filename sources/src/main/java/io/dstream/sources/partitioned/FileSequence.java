package io.dstream.sources.partitioned;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.partitioned.internal.NotedColumns;
import io.dstream.sources.partitioned.internal.TypedPartFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Files as one table. Columns match by name, types widen, and a column that a file lacks is null there. It is
 * immutable. Each file is opened to plan a run, but only one is open at a time. No segment spans two files.
 */
public final class FileSequence implements Source {
    private final List<Path> files;
    private final Function<Path, Source> format;
    private final @Nullable String sourceColumn;
    private final int chunkSize;

    private FileSequence(
            List<Path> files, Function<Path, Source> format, @Nullable String sourceColumn, int chunkSize) {
        this.files = files;
        this.format = format;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Reads files of a format that holds its own types, as in {@code of(files, Packed::read)}. */
    public static FileSequence of(List<Path> files, Function<Path, Source> format) {
        return new FileSequence(FileLists.atLeastOne(files), format, null, DEFAULT_CHUNK_SIZE);
    }

    /** Adds a last column with the name of each row's file. */
    public FileSequence sourceColumn(String name) {
        return new FileSequence(files, format, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees. */
    public FileSequence chunkSize(int rows) {
        return new FileSequence(files, format, sourceColumn, ChunkBatcher.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return survey().schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).schema();
    }

    @Override
    public boolean runsRowWork() {
        return true;
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private TypedPartFiles within(Run run) {
        return RunContext.of(run).stateOf(this, TypedPartFiles.class, this::survey);
    }

    private TypedPartFiles survey() {
        return TypedPartFiles.survey(files, format, NotedColumns.NONE, sourceColumn);
    }

    @Override
    public String toString() {
        return FileLists.describe(files);
    }
}

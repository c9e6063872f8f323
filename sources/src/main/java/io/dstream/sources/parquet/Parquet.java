package io.dstream.sources.parquet;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.parquet.internal.scan.ParquetFiles;
import io.dstream.sources.parquet.internal.scan.ParquetScan;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet files. It is immutable.
 *
 * <p>The number of rows is known at once, only the columns in use are read, and row groups that a simple filter rules out
 * are skipped. Memory does not depend on the size of a row group.
 */
public final class Parquet implements Source {
    private final List<Path> paths;
    private final @Nullable String sourceColumn;
    private final int chunkSize;

    private Parquet(List<Path> paths, @Nullable String sourceColumn, int chunkSize) {
        this.paths = paths;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(List<Path> files) {
        return new Parquet(FileLists.atLeastOne(files), null, DEFAULT_CHUNK_SIZE);
    }

    /** Adds a last column with the name of each row's file. */
    public Parquet sourceColumn(String name) {
        return new Parquet(paths, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public Parquet chunkSize(int rows) {
        return new Parquet(paths, sourceColumn, ChunkBatcher.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return survey().union().schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).union().schema();
    }

    @Override
    public boolean runsRowWork() {
        return true;
    }

    @Override
    public Dstream scan(Request request) {
        return new ParquetScan(within(request.run()), request);
    }

    private ParquetFiles within(Run run) {
        return RunContext.of(run).stateOf(this, ParquetFiles.class, this::survey);
    }

    private ParquetFiles survey() {
        return ParquetFiles.survey(paths, sourceColumn);
    }

    @Override
    public String toString() {
        return FileLists.describe(paths);
    }
}

package io.dstream.sources.parquet;

import io.dstream.Source;
import io.dstream.sources.FileSource;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.parquet.internal.scan.ParquetFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet files. It is immutable.
 *
 * <p>The number of rows is known at once, only the columns in use are read, and row groups that a simple filter rules out
 * are skipped. Memory does not depend on the size of a row group.
 */
public final class Parquet extends FileSource<Parquet> {
    private Parquet(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        super(files, sourceColumn, chunkSize);
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Parquet read(List<Path> files) {
        return new Parquet(FileLists.atLeastOne(files), null, DEFAULT_CHUNK_SIZE);
    }

    @Override
    protected Parquet copy(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        return new Parquet(files, sourceColumn, chunkSize);
    }

    @Override
    protected Source survey(List<Path> files, @Nullable String sourceColumn) {
        return ParquetFiles.survey(SeekableInput.ofAll(files, "Parquet"), sourceColumn);
    }
}

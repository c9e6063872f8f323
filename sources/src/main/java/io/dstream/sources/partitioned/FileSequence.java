package io.dstream.sources.partitioned;

import io.dstream.Source;
import io.dstream.sources.FileSource;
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
public final class FileSequence extends FileSource<FileSequence> {
    private final Function<Path, Source> format;

    private FileSequence(List<Path> files, Function<Path, Source> format) {
        super(files);
        this.format = format;
    }

    /** Reads files of a format that holds its own types, as in {@code of(files, Packed::read)}. */
    public static FileSequence of(List<Path> files, Function<Path, Source> format) {
        return new FileSequence(FileLists.atLeastOne(files), format);
    }

    @Override
    protected Source survey(List<Path> files, @Nullable String sourceColumn) {
        return TypedPartFiles.survey(files, format, NotedColumns.NONE, sourceColumn);
    }
}

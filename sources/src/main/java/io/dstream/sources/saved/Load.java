package io.dstream.sources.saved;

import io.dstream.Source;
import io.dstream.sources.FileSource;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.SeekableInput;
import io.dstream.sources.saved.internal.SavedFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code .dstream} files that {@code Save} writes, with their types, nulls and segments. It is immutable.
 *
 * <p>The number of rows is known at once, only the columns in use are read, and blocks that a simple filter rules out are
 * skipped. Damage to anything that is read is an error that names the file.
 */
public final class Load extends FileSource<Load> {
    private Load(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        super(files, sourceColumn, chunkSize);
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(Path... files) {
        return from(List.of(files));
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(List<Path> files) {
        return new Load(FileLists.atLeastOne(files), null, DEFAULT_CHUNK_SIZE);
    }

    @Override
    protected Load copy(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        return new Load(files, sourceColumn, chunkSize);
    }

    @Override
    protected Source survey(List<Path> files, @Nullable String sourceColumn) {
        return new SavedFiles(SeekableInput.ofAll(files, "the dstream format"), sourceColumn);
    }
}

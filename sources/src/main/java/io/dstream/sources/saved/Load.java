package io.dstream.sources.saved;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.saved.internal.SavedFileScan;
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
public final class Load implements Source {
    private final List<Path> files;
    private final @Nullable String sourceColumn;
    private final int chunkSize;

    private Load(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        this.files = files;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(Path... files) {
        return from(List.of(files));
    }

    /** Reads files as one stream, matching their columns by name. No segment spans two files. */
    public static Load from(List<Path> files) {
        return new Load(FileLists.atLeastOne(files), null, DEFAULT_CHUNK_SIZE);
    }

    /** Adds a last column with the name of each row's file. */
    public Load sourceColumn(String name) {
        return new Load(files, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public Load chunkSize(int rows) {
        return new Load(files, sourceColumn, ChunkBatcher.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return new SavedFiles(files, sourceColumn).union().schema();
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
        return new SavedFileScan(within(request.run()), request);
    }

    private SavedFiles within(Run run) {
        return RunContext.of(run).stateOf(this, SavedFiles.class, () -> new SavedFiles(files, sourceColumn));
    }

    @Override
    public String toString() {
        return FileLists.describe(files);
    }
}

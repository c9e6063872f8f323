package io.dstream.sources;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.ChunkBatcher;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.io.FileLists;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files that hold their own types, read as one table, with the options that all such readers have. It is immutable.
 *
 * <p>A format says only how to {@link #survey} its files, which is done once in each run.
 *
 * @param <S> the reader itself
 */
public abstract class FileSource<S extends FileSource<S>> implements Source {
    private final List<Path> files;
    private final @Nullable String sourceColumn;
    private final int chunkSize;

    /** Takes the files, of which there is at least one unless the reader has its bytes from elsewhere, and the options. */
    protected FileSource(List<Path> files, @Nullable String sourceColumn, int chunkSize) {
        this.files = files;
        this.sourceColumn = sourceColumn;
        this.chunkSize = chunkSize;
    }

    /** Returns a reader like this one, with other options. */
    protected abstract S copy(List<Path> files, @Nullable String sourceColumn, int chunkSize);

    /** Returns the table in the files as they are now. */
    protected abstract Source survey(List<Path> files, @Nullable String sourceColumn);

    /** Adds a last column with the name of each row's file. */
    public final S sourceColumn(String name) {
        return copy(files, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public final S chunkSize(int rows) {
        return copy(files, sourceColumn, ChunkBatcher.requireChunkSize(rows));
    }

    @Override
    public final int chunkSize() {
        return chunkSize;
    }

    @Override
    public final Schema schema() {
        return survey(files, sourceColumn).schema();
    }

    @Override
    public final Schema draftSchema(Run run) {
        return within(run).draftSchema(run);
    }

    @Override
    public final long estimatedRows(Run run) {
        return within(run).estimatedRows(run);
    }

    @Override
    public final Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private Source within(Run run) {
        return RunContext.of(run).stateOf(this, Source.class, () -> survey(files, sourceColumn));
    }

    @Override
    public String inputName() {
        return FileLists.names(files);
    }

    @Override
    public String toString() {
        return "read " + inputName();
    }
}

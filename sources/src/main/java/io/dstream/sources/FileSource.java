package io.dstream.sources;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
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
public abstract class FileSource<S extends FileSource<S>> extends ChunkedSource<S> {
    private final List<Path> files;
    private @Nullable String sourceColumn;

    /** Takes the files, of which there is at least one unless the reader has its bytes from elsewhere. */
    protected FileSource(List<Path> files) {
        this.files = files;
    }

    /** Returns the table in the files as they are now. */
    protected abstract Source survey(List<Path> files, @Nullable String sourceColumn);

    /** Adds a last column with the name of each row's file. */
    public final S sourceColumn(String name) {
        S copy = copy();
        ((FileSource<S>) copy).sourceColumn = name;
        return copy;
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
}

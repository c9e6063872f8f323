package io.dstream.sources.saved;

import io.dstream.Cursor;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.RowWork;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.FileLists;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /** Reads files with the same columns as one stream. No segment spans two files. */
    public static Load from(Path... files) {
        return from(List.of(files));
    }

    /** Reads files with the same columns as one stream. No segment spans two files. */
    public static Load from(List<Path> files) {
        return new Load(FileLists.atLeastOne(files), null, DEFAULT_CHUNK_SIZE);
    }

    /** Adds a last column with the name of each row's file. */
    public Load sourceColumn(String name) {
        return new Load(files, name, chunkSize);
    }

    /** Sets the rows in each chunk that user code sees on an unsegmented stream. */
    public Load chunkSize(int rows) {
        return new Load(files, sourceColumn, Cursor.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return schemaOf(new SavedFiles(files));
    }

    @Override
    public Schema draftSchema(Run run) {
        return schemaOf(within(run));
    }

    private Schema schemaOf(SavedFiles saved) {
        if (sourceColumn == null) {
            return saved.schema();
        }
        List<Field> fields = new ArrayList<>(saved.schema().fields());
        fields.add(new Field(sourceColumn, Type.STRING));
        return saved.schema().withFields(fields);
    }

    /** The source column is added after the workers, where row work could not see it. */
    @Override
    public boolean runsRowWork() {
        return sourceColumn == null;
    }

    @Override
    public Dstream scan(Request request) {
        RowWork rowWork = request.rowWork();
        Schema schema = rowWork == null ? draftSchema(request.run()) : rowWork.schema();
        return new LoadScan(schema, within(request.run()), request, sourceColumn != null);
    }

    private SavedFiles within(Run run) {
        return run.stateOf(this, SavedFiles.class, () -> new SavedFiles(files));
    }

    @Override
    public String toString() {
        return FileLists.describe(files);
    }
}

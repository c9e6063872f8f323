package io.dstream.sources.arrow;

import io.dstream.Cursor;
import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.FileLists;
import io.dstream.sources.Input;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Apache Arrow as a source. It reads only the columns in use, within the memory budget, and is immutable.
 *
 * <p>It needs Arrow's optional jars and {@code --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
public final class Arrow implements Source {
    private final Table table;
    private final int chunkSize;

    private Arrow(Table table, int chunkSize) {
        this.table = table;
        this.chunkSize = chunkSize;
    }

    /** Reads IPC files with the same columns as one stream. Each may be in the file format or the stream format. */
    public static Arrow read(Path... files) {
        return read(List.of(files));
    }

    /** Reads IPC files with the same columns as one stream. */
    public static Arrow read(List<Path> files) {
        ArrowSetup.require();
        return of(FileLists.atLeastOne(files).stream()
                .<Origin>map(file -> new IpcOrigin(Input.of(file), file))
                .toList());
    }

    /** Reads a stream, under a name for messages. It is kept in a temporary file, and is not closed. */
    public static Arrow read(InputStream stream, String name) {
        ArrowSetup.require();
        return of(List.of(new IpcOrigin(Input.of(stream, name), null)));
    }

    /** Reads what is left in a reader, which allows one pass and is not closed. */
    public static Arrow from(ArrowReader reader) {
        return of(List.of(new BorrowedReader(reader)));
    }

    /** Reads from a new reader for each pass, which must give the same rows, and closes it. */
    public static Arrow from(Supplier<? extends ArrowReader> readers) {
        return of(List.of(new SuppliedReaders(readers)));
    }

    private static Arrow of(List<Origin> origins) {
        return new Arrow(new Table(origins), DEFAULT_CHUNK_SIZE);
    }

    /** Sets the rows in each chunk that user code sees. */
    public Arrow chunkSize(int rows) {
        return new Arrow(table, Cursor.requireChunkSize(rows));
    }

    @Override
    public int chunkSize() {
        return chunkSize;
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).layout.schema();
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private ArrowRun within(Run run) {
        return run.stateOf(this, ArrowRun.class, () -> new ArrowRun(table, run));
    }

    @Override
    public String toString() {
        return "read " + Messages.list(table.origins.stream().map(Origin::name).toList());
    }
}

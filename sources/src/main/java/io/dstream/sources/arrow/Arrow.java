package io.dstream.sources.arrow;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.Opener;
import io.dstream.sources.arrow.internal.ipc.IpcInput;
import io.dstream.sources.arrow.internal.scan.ArrowInput;
import io.dstream.sources.arrow.internal.scan.ArrowSetup;
import io.dstream.sources.arrow.internal.scan.ArrowTable;
import io.dstream.sources.arrow.internal.scan.BorrowedReaderInput;
import io.dstream.sources.arrow.internal.scan.SuppliedReaderInput;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.partitioned.FileSequence;
import io.dstream.sources.partitioned.internal.TypedPartFiles;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Apache Arrow as a source. It reads only the columns in use, within the memory budget, and is immutable.
 *
 * <p>It needs Arrow's optional jars and {@code --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
public final class Arrow extends ChunkedSource<Arrow> implements AutoCloseable {
    private final Source table;

    /** None if the rows come from a stream or a reader. */
    private final List<Path> files;

    private final List<Input> inputs;

    private Arrow(Source table, List<Path> files, List<Input> inputs) {
        this.inputs = inputs;
        this.files = List.copyOf(files);
        this.table = table;
    }

    /** Reads IPC files, each in the file format or the stream format, as {@link #read(List)} does. */
    public static Arrow read(Path... files) {
        return read(List.of(files));
    }

    /** Reads IPC files as one stream. Columns match by name, types widen, and a column that a file lacks is null there. */
    public static Arrow read(List<Path> files) {
        ArrowSetup.require();
        Map<Path, Source> tables = new HashMap<>();
        List<Input> inputs = new ArrayList<>();
        for (Path file : FileLists.atLeastOne(files)) {
            Input input = Input.of(file);
            inputs.add(input);
            tables.put(file, new ArrowTable(new IpcInput(input, file)));
        }
        Function<Path, Source> table = file -> Objects.requireNonNull(tables.get(file));
        return new Arrow(files.size() == 1 ? table.apply(files.get(0)) : FileSequence.of(files, table), files, inputs);
    }

    /** Reads a stream, under a name for messages. It is not closed, and a copy is kept until {@link #close}. */
    public static Arrow read(InputStream stream, String name) {
        return of(Input.of(stream, name));
    }

    /** Reads from a new stream for each pass, under a name for messages, and closes it. No copy is kept. */
    public static Arrow read(Opener<? extends InputStream> streams, String name) {
        return of(Input.of(streams, name));
    }

    private static Arrow of(Input input) {
        ArrowSetup.require();
        return new Arrow(new ArrowTable(new IpcInput(input, null)), List.of(), List.of(input));
    }

    /** Reads what is left in a reader, which allows one pass and is not closed. */
    public static Arrow from(ArrowReader reader) {
        return of(new BorrowedReaderInput(reader));
    }

    /** Reads from a new reader for each pass, which must give the same rows, and closes it. */
    public static Arrow from(Supplier<? extends ArrowReader> readers) {
        return of(new SuppliedReaderInput(readers));
    }

    private static Arrow of(ArrowInput origin) {
        return new Arrow(new ArrowTable(origin), List.of(), List.of());
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public Schema draftSchema(Run run) {
        return table.draftSchema(run);
    }

    @Override
    public long estimatedRows(Run run) {
        return files.isEmpty() ? UNKNOWN_ROWS : TypedPartFiles.guessRows(files, draftSchema(run));
    }

    @Override
    public Dstream scan(Request request) {
        return table.scan(request);
    }

    /**
     * Frees at once the copy that was kept of a stream, after which neither this source nor any that differs from it only
     * in options can be read. Your stream stays open. A source of files needs no closing.
     */
    @Override
    public void close() {
        inputs.forEach(input -> input.stored().discard());
    }

    @Override
    public String inputName() {
        return table.inputName();
    }
}

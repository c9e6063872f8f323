package io.dstream.sinks.partitioned.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Type;
import io.dstream.internal.exec.PipelinedWriter;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts rows by key, and on the commit writes those of each key to a file. */
public final class PartitionWriter implements PipelinedWriter {
    private final Schema schema;
    private final int[] keys;
    private final int[] others;
    private final Schema ofFiles;
    private final Path target;
    private final Function<Path, Sink> format;
    private final Run run;
    private final ExternalSorter sorter;
    private final FolderUpdate folder;
    private Sink.@Nullable Writer file;
    private @Nullable Path partition;

    public PartitionWriter(
            Schema schema, int[] keys, Path target, FolderUpdate folder, Function<Path, Sink> format, Run run) {
        this.schema = schema;
        this.keys = keys;
        this.others = IntStream.range(0, schema.size())
                .filter(position -> IntStream.of(keys).noneMatch(key -> key == position))
                .toArray();
        this.ofFiles = Schema.of(IntStream.of(others).mapToObj(schema::field).toList());
        this.target = target;
        this.folder = folder;
        this.format = format;
        this.run = run;
        this.sorter = new ExternalSorter(schema, Request.allColumns(schema), SortKey.ascending(keys), run);
    }

    @Override
    public void write(Chunk chunk) {
        sorter.add(Chunk.of(schema, chunk.size(), chunk.columns(), null));
    }

    @Override
    public long writeAll(Dstream rows) {
        if (rows.schema().isSegmented()) {
            return PipelinedWriter.writeEach(rows, this::write, run);
        }
        sorter.fill(rows);
        return sorter.size();
    }

    @Override
    public void commit() {
        try {
            if (sorter.size() > 0) {
                writeFiles();
            } else {
                Optional<Path> onlyFile = folder.fileOfNoRows();
                if (onlyFile.isEmpty()) {
                    return;
                }
                file = openFile(onlyFile.get(), schema);
            }
            finishFile();
            folder.commit(schema);
        } catch (IOException failure) {
            throw ResourceException.unwritable(target, failure);
        } catch (DataException failure) {
            throw inPartition(failure);
        } catch (ResourceException failure) {
            // The hidden name of a part would mean nothing to the user.
            boolean namesPart = failure.place()
                    .filter(place -> place.input().startsWith(folder.path().toString()))
                    .isPresent();
            throw namesPart && failure.getCause() instanceof IOException cause
                    ? ResourceException.unwritable(target, cause)
                    : failure;
        }
    }

    /** The writer of a file counts only its own rows, so a row's number needs the name of its partition. */
    private DataException inPartition(DataException failure) {
        boolean namesRow = failure.place().filter(place -> place.row() > 0).isPresent();
        return partition != null && namesRow
                ? new DataException(
                        Diagnostic.of("In the partition " + Messages.quote(partition.toString()) + ", ", failure))
                : failure;
    }

    private void writeFiles() throws IOException {
        PartitionFolders folders = folder.keyFolders(keys, run);
        KeyChanges changes = new KeyChanges(SortKey.ascending(keys));
        try (Dstream sorted = sorter.sorted()) {
            while (sorted.next()) {
                Chunk chunk = sorted.chunk();
                Chunk rows = Chunk.of(
                        ofFiles, IntStream.of(others).mapToObj(chunk::column).toArray(Column[]::new));
                boolean[] isNewKey = changes.next(chunk);
                int from = 0;
                while (from < chunk.size()) {
                    if (file == null || isNewKey[from]) {
                        finishFile();
                        partition = folders.create(chunk, from);
                        file = openFile(folder.fileIn(partition), ofFiles);
                    }
                    int to = from + 1;
                    while (to < chunk.size() && !isNewKey[to]) {
                        to++;
                    }
                    file.write(rows.slice(from, to));
                    from = to;
                }
            }
        }
    }

    private Sink.Writer openFile(Path part, Schema columns) {
        Sink sink = format.apply(part);
        // CSV marks a row of nulls with "", which must not fall in a column that returns as text, as nested ones do.
        boolean markMayBeText = columns.fields().stream()
                        .allMatch(field -> field.type().equals(Type.STRING))
                || columns.fields().stream().anyMatch(field -> field.type().isNested());
        return (sink instanceof CsvSink csv && markMayBeText ? csv.keepEmptyRows() : sink).open(columns, run);
    }

    private void finishFile() {
        try (Sink.Writer finished = file) {
            file = null;
            if (finished != null) {
                finished.commit();
            }
        }
        partition = null;
    }

    @Override
    public void close() {
        try (folder;
                sorter) {
            if (file != null) {
                file.close();
            }
        } catch (IOException failure) {
            throw ResourceException.unwritable(target, failure);
        }
    }
}

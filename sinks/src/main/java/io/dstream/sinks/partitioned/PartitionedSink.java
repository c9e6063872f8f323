package io.dstream.sinks.partitioned;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sinks.partitioned.internal.FolderUpdate;
import io.dstream.sinks.partitioned.internal.PartitionWriteMode;
import io.dstream.sinks.partitioned.internal.PartitionWriter;
import io.dstream.sources.partitioned.internal.HiveNames;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Writes a table as a folder of {@code COL=value} folders, one level for each key, with a file of the other columns in each
 * innermost one. It is immutable.
 *
 * <p>The rows are sorted by key, spilling if need be, so that only one file is open at a time. They keep their order within
 * a file. The folder appears or changes only when it is complete, and only if it was empty or is one of this sink.
 *
 * <p>By default the new table replaces the old, but is refused if it has no rows for one of the old partitions. Say what
 * should happen then with {@link #append}, {@link #replacePartitions} or {@link #overwrite}.
 */
public final class PartitionedSink implements Sink {
    private final Path folder;
    private final List<String> keys;
    private final String extension;
    private final Function<Path, Sink> format;
    private final PartitionWriteMode mode;

    private PartitionedSink(
            Path folder, List<String> keys, String extension, Function<Path, Sink> format, PartitionWriteMode mode) {
        this.mode = mode;
        this.folder = folder;
        this.keys = List.copyOf(keys);
        this.extension = extension;
        this.format = format;
    }

    /** Writes files of a format, as in {@code to(folder, List.of("year"), "parquet", ParquetSink::to)}. */
    public static PartitionedSink to(Path folder, List<String> keys, String extension, Function<Path, Sink> format) {
        if (keys.isEmpty()) {
            throw new PlanException("Partitions need at least one column.");
        }
        if (!extension.matches("\\w+(\\.\\w+)*")) {
            throw new PlanException(
                    Diagnostic.of(Messages.quote(extension) + " is not an extension such as parquet or csv.gz.")
                            .about(extension));
        }
        return new PartitionedSink(folder, keys, extension, format, PartitionWriteMode.LOSE_NO_PARTITION);
    }

    /** Keeps all old rows, and adds the new ones. Columns are matched by name and widened, as in stacking. */
    public PartitionedSink append() {
        return new PartitionedSink(folder, keys, extension, format, PartitionWriteMode.APPEND);
    }

    /** Replaces the partitions for which there are new rows, and keeps the others, so that a job can be run again. */
    public PartitionedSink replacePartitions() {
        return new PartitionedSink(folder, keys, extension, format, PartitionWriteMode.REPLACE_PARTITIONS);
    }

    /** Deletes all old partitions. */
    public PartitionedSink overwrite() {
        return new PartitionedSink(folder, keys, extension, format, PartitionWriteMode.OVERWRITE);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        List<String> keyNames = keyNames(schema, run);
        FolderUpdate update;
        try {
            update = new FolderUpdate(folder, mode, extension);
        } catch (IOException failure) {
            throw ResourceException.unwritable(folder, failure);
        }
        try {
            Optional<ColumnsByName> columns =
                    update.match(schema, keyNames, format.apply(folder.resolve("part." + extension)), run);
            Schema table = columns.map(ColumnsByName::schema).orElse(Schema.of(schema.fields()));
            int[] positions = keyNames.stream().mapToInt(table::position).toArray();
            Writer writer = new PartitionWriter(table, positions, folder, update, format, run);
            return columns.isEmpty() ? writer : columns.get().before(writer);
        } catch (RuntimeException failure) {
            IOUtils.closeQuietly(update);
            throw failure;
        }
    }

    private List<String> keyNames(Schema schema, Run run) {
        int[] positions = keys.stream()
                .flatMap(key -> schema.find(key) >= 0 ? Stream.of(key) : Stream.of(key.split(" *, *", -1)))
                .mapToInt(schema::position)
                .distinct()
                .toArray();
        for (int position : positions) {
            Field key = schema.field(position);
            if (key.type().isNested()) {
                throw new PlanException(Diagnostic.of(
                                Messages.quote(key.name()) + " is " + key.type().withArticle()
                                        + ", which cannot name a folder. Partition by a column of plain values.")
                        .inColumn(key.name()));
            }
            if (key.name().isEmpty()) {
                throw new PlanException("A column with no name cannot name a folder. Rename it.");
            }
            if (HiveNames.wouldHide(key.name())) {
                run.notice(
                        "The folders of " + Messages.quote(key.name()) + " are named " + HiveNames.of(key.name(), "...")
                                + ", since others skip them by their first character. DuckDB and Polars keep that spelling of"
                                + " the column; to avoid it, rename the column.");
            }
        }
        if (positions.length == schema.size()) {
            throw new PlanException(
                    "Every column is a partition key, which leaves none for the files. Use fewer keys.");
        }
        return IntStream.of(positions).mapToObj(schema.names()::get).toList();
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}

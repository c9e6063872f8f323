package io.dstream.sinks.partitioned;

import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes a table as a folder of {@code COL=value} folders, one level for each key, with a file of the other columns in each
 * innermost one. It is immutable.
 *
 * <p>The rows are sorted by key, spilling if need be, so that only one file is open at a time. They keep their order within
 * a file. The folder appears only when it is complete, and replaces only an empty one or an untouched one of this sink.
 */
public final class PartitionedSink implements Sink {
    private final Path folder;
    private final List<String> keys;
    private final String extension;
    private final Function<Path, Sink> format;

    private PartitionedSink(Path folder, List<String> keys, String extension, Function<Path, Sink> format) {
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
            throw new PlanException(Messages.quote(extension) + " is not an extension such as parquet or csv.gz.");
        }
        return new PartitionedSink(folder, keys, extension, format);
    }

    @Override
    public Writer open(Schema schema, Run run) {
        int[] positions = keys.stream()
                .flatMap(key -> schema.find(key) >= 0 ? Stream.of(key) : Stream.of(key.split(" *, *", -1)))
                .mapToInt(schema::position)
                .distinct()
                .toArray();
        for (int position : positions) {
            Field key = schema.field(position);
            if (key.type().isNested()) {
                throw new PlanException(
                        Messages.quote(key.name()) + " is " + key.type().withArticle()
                                + ", which cannot name a folder. Partition by a column of plain values.");
            }
        }
        if (positions.length == schema.size()) {
            throw new PlanException(
                    "Every column is a partition key, which leaves none for the files. Use fewer keys.");
        }
        return new PartitionWriter(Schema.of(schema.fields()), positions, folder, "part-0." + extension, format, run);
    }

    @Override
    public boolean canStartOver() {
        return true;
    }
}

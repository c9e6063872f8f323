package io.dstream.formats;

import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.formats.internal.ReadRequest;
import io.dstream.formats.internal.SchemaFile;
import io.dstream.sources.partitioned.Listing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and writes a path in the format that its name gives, such as {@code trips.parquet} or {@code trips.csv.gz}.
 *
 * <p>For the options of one format, use its own reader or writer, such as {@link io.dstream.sources.csv.Csv}.
 */
public final class Formats {
    private Formats() {}

    /** Reads a file, or a folder of partitions. A name with an unknown extension is read as CSV. */
    public static Source read(Path path) {
        return read(ReadOptions.defaults(), path);
    }

    /** Reads a path of any file system, with the options that all formats have. Unless it exists, it is taken for a glob. */
    public static Source read(ReadOptions options, Path path) {
        return read(options, Listing.of(path));
    }

    /** Reads files, globs and folders of partitions, all of one format, as one table. The files are found now. */
    public static Source read(String... names) {
        return read(ReadOptions.defaults(), names);
    }

    /** Reads as {@link #read(String...)} does, with the options that all formats have. */
    public static Source read(ReadOptions options, String... names) {
        return read(options, Listing.of(names));
    }

    private static Source read(ReadOptions options, Listing listing) {
        FormatChoice format = FormatChoice.ofInputs(listing.files(), options.format);
        ReadRequest how = new ReadRequest(
                options.chunkSize, options.sourceColumn, List.of(), options.schema, new FormatOptions());
        List<String> notices = new ArrayList<>();
        listing.announce(notices::add);
        // No listener is known yet. A partitioned table gives the notices of its listing to that of each run.
        return how.checking(
                listing.isPartitioned() || !notices.isEmpty()
                        ? format.readPartitions(listing, how)
                        : format.read(listing.files(), how));
    }

    /** Reads a schema from a table with the {@code name} and {@code type} of each column, as {@code Pipeline.schemaTable} gives it. */
    public static Schema readSchema(Path file) {
        return SchemaFile.read(file);
    }

    /** Writes a file that appears only when it is complete. A name with an unknown extension is refused. */
    public static Sink write(Path file) {
        return FormatChoice.ofOutput(file, null).write(file, new FormatOptions());
    }

    /** Writes a file in a format such as {@code jsonl}, whatever its name, which still gives the compression of text. */
    public static Sink write(Path file, String format) {
        return FormatChoice.ofOutput(file, format).write(file, new FormatOptions());
    }

    /** Adds rows to a file of CSV or JSON Lines or a {@code .dstream} file, which need not exist. */
    public static Sink append(Path file) {
        return FormatChoice.ofOutput(file, null).append(file, new FormatOptions());
    }
}

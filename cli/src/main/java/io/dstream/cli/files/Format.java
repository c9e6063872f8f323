package io.dstream.cli.files;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.cli.syntax.Argument;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.packed.Packed;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.FileSequence;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The table of file formats. The classes of a format are loaded only when one of its cases below is reached. */
enum Format {
    CSV(Medium.TEXT, "csv tsv tab psv", "", "--delimiter --spreadsheet"),
    JSONL(Medium.TEXT, "jsonl ndjson jsonlines ldjson", "--type --date-format", ""),
    PARQUET(Medium.FILE, "parquet pq parq pqt", "", "--compression"),
    ARROW(Medium.STREAM, "arrow feather ipc arrow_file arrows stream", "", "--compression"),
    DSTREAM(Medium.FILE, "dstream", "", ""),
    BCOLS(Medium.FILE, "bcols", "", "--snappy"),
    PACKED(Medium.FILE, "packed", "", "");

    /** What can carry a format. */
    enum Medium {
        /** A file or a pipe, perhaps compressed. */
        TEXT,
        /** A file or a pipe. */
        STREAM,
        FILE
    }

    final Medium medium;
    private final String extensions;
    private final String readOptions;
    private final String writeOptions;

    /** Takes words with spaces between them. Options that all formats have are left out, as are those of reading CSV. */
    Format(Medium medium, String extensions, String readOptions, String writeOptions) {
        this.medium = medium;
        this.extensions = extensions;
        this.readOptions = readOptions;
        this.writeOptions = writeOptions;
    }

    /** Returns the format that has an extension, in lower case. */
    static Optional<Format> withExtension(String extension) {
        for (Format format : values()) {
            if (hasWord(format.extensions, extension)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    static String names(String separator) {
        List<String> names = new ArrayList<>();
        for (Format format : values()) {
            names.add(format.toString());
        }
        return String.join(separator, names);
    }

    boolean readsWith(Argument option) {
        return this == CSV || hasWord(readOptions, option.name());
    }

    boolean writesWith(Argument option) {
        return hasWord(writeOptions, option.name());
    }

    private static boolean hasWord(String words, String word) {
        return List.of(words.split(" ", -1)).contains(word);
    }

    Source read(List<Path> files, Optional<Compression> compression, ReadRequest how) {
        return switch (this) {
            case CSV ->
                csv(compression.isEmpty() ? Csv.read(files) : Csv.read(files).compression(compression.get()), how);
            case JSONL ->
                jsonl(
                        compression.isEmpty()
                                ? Jsonl.read(files)
                                : Jsonl.read(files).compression(compression.get()),
                        how);
            case PARQUET -> how.apply(Parquet.read(files), Parquet::chunkSize, Parquet::sourceColumn);
            case ARROW -> each(files, Arrow::read, how);
            case DSTREAM -> how.apply(Load.from(files), Load::chunkSize, Load::sourceColumn);
            case BCOLS -> each(files, Bcols::read, how);
            case PACKED -> each(files, Packed::read, how);
        };
    }

    /** Reads a format whose medium is not {@link Medium#FILE}. */
    Source read(InputStream stdin, ReadRequest how) {
        return switch (this) {
            case JSONL -> jsonl(Jsonl.read(stdin, "stdin"), how);
            case ARROW ->
                how.apply(Arrow.read(stdin, "stdin"), Arrow::chunkSize, (arrow, name) -> {
                    throw new PlanException("--source-column needs Arrow files, not stdin. Leave it out.");
                });
            default -> csv(Csv.read(stdin, "stdin"), how);
        };
    }

    private static Source csv(Csv plain, ReadRequest how) {
        Csv csv = how.noted().isEmpty() ? plain : Partitioned.declare(plain, how.declared());
        return how.apply(how.options().applyTo(csv, how.context()), Csv::chunkSize, Csv::sourceColumn);
    }

    private static Source jsonl(Jsonl plain, ReadRequest how) {
        Jsonl jsonl = plain;
        for (Field field : how.declared()) {
            jsonl = jsonl.type(field.name(), field.type());
        }
        for (Map.Entry<String, Type> type : how.options().types().entrySet()) {
            jsonl = jsonl.type(type.getKey(), type.getValue());
        }
        return how.apply(how.options().withDateFormats(jsonl), Jsonl::chunkSize, Jsonl::sourceColumn);
    }

    private static Source each(List<Path> files, Function<Path, Source> format, ReadRequest how) {
        return files.size() == 1 && how.isPlain()
                ? format.apply(files.get(0))
                : how.apply(FileSequence.of(files, format), FileSequence::chunkSize, FileSequence::sourceColumn);
    }

    /** Adds rows to a file, if its format allows that. */
    Sink append(Path file, String extension, WriteArguments options) {
        return switch (this) {
            case CSV -> csv(CsvSink.to(file), extension, options).append();
            case JSONL -> JsonlSink.to(file).append();
            case DSTREAM -> Save.to(file).append();
            default ->
                throw new PlanException("Rows can be appended to csv, jsonl and dstream files, and to folders of"
                        + " partitions in any format, but not to one " + this
                        + " file. Read it, stack the new rows, and write the result.");
        };
    }

    private static CsvSink csv(CsvSink plain, String extension, WriteArguments options) {
        return options.applyTo(
                hasWord("tsv tab", extension)
                        ? plain.delimiter("\t")
                        : extension.equals("psv") ? plain.delimiter("|") : plain);
    }

    /** Writes a file, whose extension or {@code --format} may choose a variant. */
    Sink write(Path file, String extension, WriteArguments options) {
        return switch (this) {
            case CSV -> csv(CsvSink.to(file), extension, options);
            case JSONL -> JsonlSink.to(file);
            case PARQUET -> options.parquet(ParquetSink.to(file));
            case ARROW ->
                options.arrow(
                        hasWord("arrows stream", extension) ? ArrowSink.to(file).streamFormat() : ArrowSink.to(file));
            case DSTREAM -> Save.to(file);
            case BCOLS -> options.snappy.isGiven() ? BcolsSink.to(file).snappy() : BcolsSink.to(file);
            case PACKED -> PackedSink.to(file);
        };
    }

    /** Writes a format whose medium is not {@link Medium#FILE}. */
    Sink write(OutputStream stdout, String extension, WriteArguments options) {
        return switch (this) {
            case JSONL -> JsonlSink.to(stdout, "stdout");
            case ARROW -> options.arrow(ArrowSink.to(stdout, "stdout"));
            default -> csv(CsvSink.to(stdout, "stdout"), extension, options);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

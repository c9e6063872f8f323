package io.dstream.formats.internal;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.lines.LinesSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sinks.table.AlignedSink;
import io.dstream.sinks.xlsx.XlsxSink;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.sources.packed.Packed;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.FileSequence;
import io.dstream.sources.partitioned.Listing;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import io.dstream.sources.xlsx.Xlsx;
import io.dstream.spi.Diagnostic;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The registry of file formats. The classes of a format are loaded only when one of its cases below is reached. */
public enum Format {
    CSV(Medium.TEXT, "csv", "tsv", "tab", "psv"),
    JSONL(Medium.TEXT, "jsonl", "ndjson", "jsonlines", "ldjson"),
    JSON(Medium.TEXT, "json"),
    LINES(Medium.TEXT, "lines"),
    MARKDOWN(Medium.TEXT, "md", "markdown"),
    ALIGNED(Medium.TEXT, "aligned"),
    PARQUET(Medium.FILE, "parquet", "pq", "parq", "pqt"),
    ARROW(Medium.STREAM, "arrow", "feather", "ipc", "arrow_file", "arrows", "stream"),
    XLSX(Medium.FILE, "xlsx", "xlsm"),
    DSTREAM(Medium.FILE, "dstream"),
    BCOLS(Medium.FILE, "bcols"),
    PACKED(Medium.FILE, "packed");

    /** What can carry a format. */
    enum Medium {
        /** A file or a pipe, perhaps compressed. */
        TEXT,
        /** A file or a pipe. */
        STREAM,
        FILE
    }

    final Medium medium;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> extensions;

    Format(Medium medium, String... extensions) {
        this.medium = medium;
        this.extensions = List.of(extensions);
    }

    /** Returns the format that has an extension, in lower case. */
    static Optional<Format> withExtension(String extension) {
        for (Format format : values()) {
            if (format.extensions.contains(extension)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** Returns the names of all formats, for a message. */
    public static String names() {
        List<String> names = new ArrayList<>();
        for (Format format : values()) {
            names.add(format.toString());
        }
        return String.join(", ", names);
    }

    /** Tells whether it leaves types to be inferred. */
    public boolean isText() {
        return medium == Medium.TEXT;
    }

    /** Tells whether its rows are JSON objects. */
    public boolean isJson() {
        return this == JSONL || this == JSON;
    }

    /** Tells whether a sink writes this format, unless that keeps too few types for its columns to be widened. */
    public boolean isWidenableOutputOf(Sink sink) {
        return switch (this) {
            case CSV -> sink instanceof CsvSink;
            // The reader of JSON takes both layouts that this sink has.
            case JSON -> sink instanceof JsonlSink;
            case PARQUET -> sink instanceof ParquetSink;
            case ARROW -> sink instanceof ArrowSink;
            case DSTREAM -> sink instanceof Save;
            case JSONL, LINES, MARKDOWN, ALIGNED, XLSX, BCOLS, PACKED -> false;
        };
    }

    /** Reads the files of a listing as one table, with the keys of their folders. */
    public Source readPartitions(Listing listing, Optional<Compression> compression, ReadRequest how) {
        Partitioned table = isText()
                ? Partitioned.readText(
                        listing, (files, noted, name) -> read(files, compression, how.ofTextParts(files, noted, name)))
                : Partitioned.read(listing, file -> read(List.of(file), compression, how.ofParts(List.of(), null)));
        return how.apply(table, Partitioned::chunkSize, Partitioned::sourceColumn);
    }

    Source read(List<Path> files, Optional<Compression> compression, ReadRequest how) {
        return switch (this) {
            case CSV ->
                csv(compression.isEmpty() ? Csv.read(files) : Csv.read(files).compression(compression.get()), how);
            case JSONL, JSON ->
                jsonl(
                        compression.isEmpty()
                                ? Jsonl.read(files)
                                : Jsonl.read(files).compression(compression.get()),
                        how);
            case LINES ->
                lines(
                        compression.isEmpty()
                                ? Lines.read(files)
                                : Lines.read(files).compression(compression.get()),
                        how);
            case MARKDOWN, ALIGNED -> throw onlyWritten();
            case PARQUET -> how.apply(Parquet.read(files), Parquet::chunkSize, Parquet::sourceColumn);
            case ARROW -> each(files, Arrow::read, how);
            case XLSX -> each(files, file -> xlsx(Xlsx.read(file), how), how);
            case DSTREAM -> how.apply(Load.from(files), Load::chunkSize, Load::sourceColumn);
            case BCOLS -> each(files, Bcols::read, how);
            case PACKED -> each(files, Packed::read, how);
        };
    }

    /** Reads a format whose medium is not {@link Medium#FILE}. */
    public Source read(InputStream stdin, ReadRequest how) {
        return switch (this) {
            case JSONL, JSON -> jsonl(Jsonl.read(stdin, "stdin"), how);
            case LINES -> lines(Lines.read(stdin, "stdin"), how);
            case MARKDOWN, ALIGNED -> throw onlyWritten();
            case ARROW ->
                how.apply(Arrow.read(stdin, "stdin"), Arrow::chunkSize, (arrow, name) -> {
                    throw new PlanException(
                            Diagnostic.of(Remedy.of("source-column"), " needs Arrow files, not stdin. Leave it out."));
                });
            default -> csv(Csv.read(stdin, "stdin"), how);
        };
    }

    private static Source csv(Csv plain, ReadRequest how) {
        Csv csv = how.noted().isEmpty() ? plain : Partitioned.declare(plain, how.declared());
        csv = how.expected() == null ? csv : csv.expect(how.expected());
        return how.apply(how.options().csv(csv), Csv::chunkSize, Csv::sourceColumn);
    }

    private Source jsonl(Jsonl plain, ReadRequest how) {
        Jsonl jsonl = this == JSON ? plain.multiline() : plain;
        for (Field field : how.declared()) {
            jsonl = jsonl.type(field.name(), field.type());
        }

        jsonl = how.expected() == null ? jsonl : jsonl.expect(how.expected());
        return how.apply(how.options().jsonl(jsonl), Jsonl::chunkSize, Jsonl::sourceColumn);
    }

    /** A sheet has few types, so those of a schema are declared. */
    private static Source xlsx(Xlsx plain, ReadRequest how) {
        Xlsx xlsx = plain;
        for (Field field :
                how.expected() == null ? List.<Field>of() : how.expected().fields()) {
            xlsx = xlsx.type(field.name(), field.type());
        }
        return how.options().xlsx(xlsx);
    }

    private static Source lines(Lines plain, ReadRequest how) {
        return how.apply(how.options().lines(plain), Lines::chunkSize, Lines::sourceColumn);
    }

    private PlanException onlyWritten() {
        return new PlanException(Diagnostic.of(
                "The " + this + " format is written for people, and cannot be read. Name another with ",
                Remedy.of("format", "ReadOptions.withFormat()"),
                "."));
    }

    private static Source each(List<Path> files, Function<Path, Source> format, ReadRequest how) {
        return files.size() == 1 && how.isPlain()
                ? format.apply(files.get(0))
                : how.apply(FileSequence.of(files, format), FileSequence::chunkSize, FileSequence::sourceColumn);
    }

    /** Adds rows to a file, if its format allows that. */
    Sink append(Path file, String extension, FormatOptions options) {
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

    private static CsvSink csv(CsvSink plain, String extension, FormatOptions options) {
        return options.csvSink(
                switch (extension) {
                    case "tsv", "tab" -> plain.delimiter("\t");
                    case "psv" -> plain.delimiter("|");
                    default -> plain;
                });
    }

    /** Writes a file, whose extension may choose a variant. */
    Sink write(Path file, String extension, FormatOptions options) {
        return switch (this) {
            case CSV -> csv(CsvSink.to(file), extension, options);
            case JSONL -> JsonlSink.to(file);
            case JSON -> JsonlSink.to(file).asArray();
            case LINES -> LinesSink.to(file);
            case MARKDOWN -> AlignedSink.to(file).markdown();
            case ALIGNED -> AlignedSink.to(file);
            case PARQUET -> options.parquetSink(ParquetSink.to(file));
            case ARROW ->
                options.arrowSink(
                        extension.equals("arrows") || extension.equals("stream")
                                ? ArrowSink.to(file).streamFormat()
                                : ArrowSink.to(file));
            case XLSX -> {
                if (extension.equals("xlsm")) {
                    throw new PlanException(
                            "Excel refuses a workbook without macros under the extension xlsm. End the name in xlsx.");
                }
                yield options.xlsxSink(XlsxSink.to(file));
            }
            case DSTREAM -> Save.to(file);
            case BCOLS -> options.bcolsSink(BcolsSink.to(file));
            case PACKED -> PackedSink.to(file);
        };
    }

    /** Writes a format whose medium is not {@link Medium#FILE}. */
    Sink write(OutputStream stdout, String extension, FormatOptions options) {
        return switch (this) {
            case JSONL -> JsonlSink.to(stdout, "stdout");
            case JSON -> JsonlSink.to(stdout, "stdout").asArray();
            case LINES -> LinesSink.to(stdout, "stdout");
            case MARKDOWN -> AlignedSink.to(stdout, "stdout").markdown();
            case ALIGNED -> AlignedSink.to(stdout, "stdout");
            case ARROW -> options.arrowSink(ArrowSink.to(stdout, "stdout"));
            default -> csv(CsvSink.to(stdout, "stdout"), extension, options);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

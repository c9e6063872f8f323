package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.sources.Compression;
import io.dstream.sources.bcols.BcolsFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The {@code --format} of a file, which otherwise follows from its name or, for a folder, from what it holds. */
final class FormatOption {
    private static final Set<String> OTHER_FORMATS = Set.of(
            "arrow", "avro", "feather", "json", "jsonl", "ndjson", "ods", "orc", "packed", "parquet", "xls", "xlsx");

    private final Argument format;

    enum Format {
        CSV,
        DSTREAM,
        BCOLS;

        static Optional<Format> named(String name) {
            for (Format format : values()) {
                if (format.name().equalsIgnoreCase(name)) {
                    return Optional.of(format);
                }
            }
            return Optional.empty();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    FormatOption(Syntax syntax) {
        format = syntax.option("--format", "csv|dstream|bcols", "The format, whatever the extension of the file.");
    }

    /** Returns the format of a file, and throws rather than take another format for CSV. */
    Format of(Path file) {
        if (format.isGiven()) {
            return Format.named(format.text()).orElseThrow(() -> format.invalid("csv, dstream or bcols"));
        }
        if (Files.isDirectory(file) && BcolsFolder.isAt(file)) {
            return Format.BCOLS;
        }
        String name = file.toString();
        boolean isCompressed = Compression.of(file).isPresent();
        String extension = extension(isCompressed ? name.substring(0, name.lastIndexOf('.')) : name);
        if (OTHER_FORMATS.contains(extension)) {
            throw new PlanException(Messages.visible(name) + ": dstream does not read or write " + extension
                    + " files, only CSV, dstream and Bcols. If this is CSV under another name, add --format csv.");
        }
        Format named = Format.named(extension).orElse(Format.CSV);
        if (isCompressed && named != Format.CSV) {
            throw new PlanException(Messages.visible(name) + ": the " + named
                    + " format is already compressed, and cannot be used inside another compression.");
        }
        return named;
    }

    /** Throws if a format was asked for that does not go through a pipe. */
    void requireCsv(String pipe) {
        if (format.isGiven() && !format.text().equalsIgnoreCase("csv")) {
            throw format.invalid("csv for " + pipe + ", since the other formats need a file");
        }
    }

    /** Returns the compression of stdin, which is given like an extension: {@code --format csv.gz}. */
    Optional<Compression> compressionOfStdin() {
        boolean hasSuffix = format.isGiven() && format.text().matches("(?i)csv\\.\\w+");
        if (!hasSuffix) {
            requireCsv("stdin");
            return Optional.empty();
        }
        return Optional.of(Compression.of(Path.of(format.text()))
                .orElseThrow(() -> format.invalid("csv, csv.gz, csv.bz2, csv.xz, csv.zst or csv.lz4 for stdin")));
    }

    /** Throws if any of some options was given, none of which a format has. */
    static void refuse(List<Argument> options, Format format) {
        for (Argument option : options) {
            if (option.isGiven()) {
                throw new PlanException(option.name() + " does not apply to the " + format + " format. Leave it out.");
            }
        }
    }

    private static String extension(String file) {
        int dot = file.lastIndexOf('.');
        return dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}

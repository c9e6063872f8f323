package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import java.util.Locale;
import java.util.Set;

/** The {@code --format} of a file. CSV is the only one, so its job is to keep other formats from being taken for CSV. */
final class FormatOption {
    private static final Set<String> COMPRESSIONS = Set.of("gz", "bz2", "xz", "zst", "lz4");
    private static final Set<String> OTHER_FORMATS = Set.of(
            "arrow", "avro", "bcols", "dstream", "feather", "json", "jsonl", "ndjson", "ods", "orc", "packed",
            "parquet", "xls", "xlsx");

    private final Argument format;

    FormatOption(Syntax syntax) {
        format = syntax.option("--format", "csv", "The format, whatever the extension of the file.");
    }

    /** Throws unless the file is to be taken for CSV. */
    void requireCsv(String file) {
        if (format.isGiven()) {
            if (!format.text().equalsIgnoreCase("csv")) {
                throw format.invalid("csv, the only format that dstream has");
            }
        } else if (OTHER_FORMATS.contains(extension(file))) {
            throw new PlanException(Messages.visible(file) + ": dstream does not read or write " + extension(file)
                    + " files, only CSV. If this is CSV under another name, add --format csv.");
        }
    }

    /** Returns the last extension that is not that of a compression, in lower case. */
    private static String extension(String file) {
        int dot = file.lastIndexOf('.');
        String extension = dot < 0 ? "" : file.substring(dot + 1).toLowerCase(Locale.ROOT);
        return COMPRESSIONS.contains(extension) ? extension(file.substring(0, dot)) : extension;
    }
}

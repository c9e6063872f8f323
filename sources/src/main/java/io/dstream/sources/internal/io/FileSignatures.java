package io.dstream.sources.internal.io;

import io.dstream.DataException;
import io.dstream.Remedy;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.spi.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Recognizes binary files by their first bytes, so that one under the name of a text file is called what it is. */
public final class FileSignatures {
    /** How many bytes of a file are enough to tell. */
    public static final int LENGTH = 1 << 12;

    private static final String SAVE_AS_CSV = "Save the sheet as CSV.";
    private static final String UNPACK = "Unpack it, and read the files in it.";

    private FileSignatures() {}

    /**
     * Fails if some bytes are the start of a known binary format. Each signature is one that text cannot have.
     *
     * @param extension that of the text format that was expected, such as {@code csv}
     */
    public static void requireText(Input input, byte[] bytes, int length, String extension) {
        String start = new String(bytes, 0, Math.min(length, LENGTH), StandardCharsets.ISO_8859_1);
        Compression compression = compression(start);
        Diagnostic problem = compression == null ? table(start, input) : compressed(compression, extension, input);
        if (!problem.isEmpty()) {
            throw new DataException(Messages.aboutFile(input.name(), " is not text: it is ", problem));
        }
    }

    private static @Nullable Compression compression(String start) {
        if (start.startsWith("\u001f\u008b\b")) {
            return Compression.GZIP;
        }
        if (start.startsWith("BZh") && start.startsWith("1AY&SY", "BZh9".length())) {
            return Compression.BZIP2;
        }
        if (start.startsWith("\u00fd7zXZ\0")) {
            return Compression.XZ;
        }
        if (start.startsWith("(\u00b5/\u00fd") || start.startsWith("P*M\u0018")) {
            return Compression.ZSTD;
        }
        return start.startsWith("\u0004\"M\u0018") ? Compression.LZ4 : null;
    }

    private static Diagnostic compressed(Compression compression, String extension, Input input) {
        String what = "compressed with " + compression.name().toLowerCase(Locale.ROOT);
        if (input instanceof DecompressedInput) {
            return Diagnostic.of(what + " within its outer compression.\nDecompress it once first.");
        }
        String format = extension
                + switch (compression) {
                    case GZIP -> ".gz";
                    case BZIP2 -> ".bz2";
                    case XZ -> ".xz";
                    case ZSTD -> ".zst";
                    case LZ4 -> ".lz4";
                };
        return isFile(input)
                ? readAs(what, format, input)
                : Diagnostic.of(
                        what + ".\nRead it with ",
                        Remedy.of("format", "compression()").with(format, "Compression." + compression),
                        ".");
    }

    /** The name of anything else, such as a stream, is only for messages. */
    private static boolean isFile(Input input) {
        return input instanceof FileInput || input instanceof PinnedFile;
    }

    private static Diagnostic table(String start, Input input) {
        if (start.startsWith("PAR1\u0015")) {
            return readAs("a Parquet file", "parquet", input);
        }
        if (start.startsWith("ARROW1\0\0") || start.startsWith("\u00ff\u00ff\u00ff\u00ff")) {
            return readAs("an Arrow file", "arrow", input);
        }
        if (start.startsWith("\u0089DSTREAM")) {
            return readAs("a table saved by dstream", "dstream", input);
        }
        if (start.startsWith("PK\u0003\u0004")
                && (start.contains("[Content_Types].xml") || start.contains("xl/") || start.contains("docProps/"))) {
            return readAs("an Excel workbook", "xlsx", input);
        }
        return Diagnostic.of(unreadable(start));
    }

    private static String unreadable(String start) {
        if (start.startsWith("SQLite format 3\0")) {
            return database("an SQLite", "sqlite");
        }
        if (start.startsWith("DUCK", Long.BYTES) && start.startsWith("\0\0\0", Long.BYTES + "DUCK@".length())) {
            return database("a DuckDB", "duckdb");
        }
        if (start.startsWith("PK\u0003\u0004")) {
            return start.contains("opendocument.spreadsheet")
                    ? "an OpenDocument spreadsheet (ods).\n" + SAVE_AS_CSV
                    : "a zip archive.\nRead it as a file whose name ends with .zip.";
        }
        if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            return "an old Office document, such as an Excel workbook (xls).\n" + SAVE_AS_CSV;
        }
        if (start.startsWith("7z\u00bc\u00af'\u001c")) {
            return "a 7z archive.\n" + UNPACK;
        }
        if (start.startsWith("\0ustar", 256)) {
            return "a tar archive.\n" + UNPACK;
        }
        return start.startsWith("Obj\u0001") ? "an Avro file.\nConvert it to Parquet or CSV." : "";
    }

    private static Diagnostic readAs(String what, String format, Input input) {
        return Diagnostic.of(
                what + ".\nRead it with ",
                Remedy.of("format", "ReadOptions.withFormat()").with(format, '"' + format + '"'),
                isFile(input) ? ", or end its name with ." + format + "." : ".");
    }

    private static String database(String kind, String scheme) {
        return kind + " database.\nRead a table of it through JDBC, with the URL jdbc:" + scheme + ":FILE.";
    }
}

package io.dstream.cli.files;

import static io.dstream.formats.internal.Format.ARROW;
import static io.dstream.formats.internal.Format.BCOLS;
import static io.dstream.formats.internal.Format.CSV;
import static io.dstream.formats.internal.Format.PARQUET;
import static io.dstream.formats.internal.Format.XLSX;

import io.dstream.PlanException;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.xlsx.XlsxSink;

/** The options of {@code write} that only some formats have. */
final class WriteArguments extends FormatArguments {

    private final Argument delimiter = option(
            "--delimiter", "C", "The separator of fields; also tab or \\t (a comma; in a .tsv file, a tab).", CSV);
    private final Argument spreadsheet =
            flag("--spreadsheet", "For Excel: a byte order mark, CRLF, and no text that starts a formula.", CSV);
    private final Argument noHeader = flag("--no-header", "Leave out the header of CSV.", CSV);
    private final Argument nullText = option("--null", "TEXT", "What stands for a null in CSV (nothing).", CSV);
    private final Argument sheet = option("--sheet", "NAME", "The name of the one sheet of a workbook (Sheet1).", XLSX);
    private final Argument compression = option(
            "--compression",
            "CODEC",
            "Inside Parquet: zstd, snappy, gzip, lz4 or none. Arrow: none, zstd or lz4.",
            PARQUET,
            ARROW);
    private final Argument snappy = flag("--snappy", "Compress the columns of Bcols by Snappy, not gzip.", BCOLS);

    WriteArguments(Syntax syntax) {
        super(syntax);
    }

    /** Throws if a codec was given for text, which is compressed by adding a suffix to a name or a format. */
    void refuseCodecOfText(FormatChoice choice, String name) {
        String suffix = switch (compression.isGiven() ? compression.text() : "") {
            case "gzip", "gz" -> ".gz";
            case "zstd", "zst" -> ".zst";
            case "bzip2", "bz2" -> ".bz2";
            case "xz" -> ".xz";
            case "lz4" -> ".lz4";
            default -> "";
        };
        if (!suffix.isEmpty() && choice.format().isText() && choice.suffix().isEmpty()) {
            throw new PlanException("--compression does not apply to the " + choice.format()
                    + " format. To compress text, write " + Messages.visible(name + suffix) + " instead.");
        }
    }

    @Override
    public BcolsSink bcolsSink(BcolsSink plain) {
        return snappy.isGiven() ? plain.snappy() : plain;
    }

    @Override
    public CsvSink csvSink(CsvSink plain) {
        CsvSink sink = delimiter.isGiven() ? plain.delimiter(delimiter.asDelimiter()) : plain;
        sink = noHeader.isGiven() ? sink.noHeader() : sink;
        sink = nullText.isGiven() ? sink.nullText(nullText.text()) : sink;
        return spreadsheet.isGiven() ? sink.spreadsheet() : sink;
    }

    @Override
    public XlsxSink xlsxSink(XlsxSink plain) {
        return sheet.isGiven() ? plain.sheet(sheet.text()) : plain;
    }

    @Override
    public ParquetSink parquetSink(ParquetSink plain) {
        return switch (compression.isGiven() ? compression.text() : "zstd") {
            case "zstd" -> plain.codec(ParquetCodec.ZSTD);
            case "snappy" -> plain.codec(ParquetCodec.SNAPPY);
            case "gzip" -> plain.codec(ParquetCodec.GZIP);
            case "lz4" -> plain.codec(ParquetCodec.LZ4);
            case "none" -> plain.codec(ParquetCodec.NONE);
            default -> throw compression.invalid("zstd, snappy, gzip, lz4 or none for Parquet");
        };
    }

    @Override
    public ArrowSink arrowSink(ArrowSink plain) {
        return switch (compression.isGiven() ? compression.text() : "none") {
            case "none" -> plain;
            case "zstd" -> plain.zstd();
            case "lz4" -> plain.lz4();
            default -> throw compression.invalid("none, zstd or lz4 for Arrow");
        };
    }
}

package io.dstream.cli.files;

import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.xlsx.XlsxSink;
import java.util.List;

/** The options of {@code write} that only some formats have. */
final class WriteArguments extends FormatOptions {
    private final Argument snappy;
    private final Argument delimiter;
    private final Argument spreadsheet;
    private final Argument noHeader;
    private final Argument nullText;
    private final Argument sheet;
    private final Argument compression;

    WriteArguments(Syntax syntax) {
        delimiter = syntax.option(
                "--delimiter", "C", "The separator of fields; also tab or \\t (a comma; in a .tsv file, a tab).");
        spreadsheet =
                syntax.flag("--spreadsheet", "For Excel: a byte order mark, CRLF, and no text that starts a formula.");
        noHeader = syntax.flag("--no-header", "Leave out the header of CSV.");
        nullText = syntax.option("--null", "TEXT", "What stands for a null in CSV (nothing).");
        sheet = syntax.option("--sheet", "NAME", "The name of the one sheet of a workbook (Sheet1).");
        compression = syntax.option(
                "--compression", "CODEC", "Inside Parquet: zstd, snappy, gzip or none. Arrow: none, zstd or lz4.");
        snappy = syntax.flag("--snappy", "Compress the columns of Bcols by Snappy, not gzip.");
    }

    List<Argument> all() {
        return List.of(delimiter, spreadsheet, noHeader, nullText, sheet, compression, snappy);
    }

    /** Returns a format, unless an option was given that it lacks. */
    FormatChoice check(FormatChoice choice) {
        List<Argument> own = switch (choice.format()) {
            case CSV -> List.of(delimiter, spreadsheet, noHeader, nullText);
            case PARQUET, ARROW -> List.of(compression);
            case XLSX -> List.of(sheet);
            case BCOLS -> List.of(snappy);
            default -> List.of();
        };
        for (Argument option : all()) {
            if (!own.contains(option)) {
                option.refuse("the " + choice.format() + " format");
            }
        }
        return choice;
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
            case "none" -> plain.codec(ParquetCodec.NONE);
            default -> throw compression.invalid("zstd, snappy, gzip or none for Parquet");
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

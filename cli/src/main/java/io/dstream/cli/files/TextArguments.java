package io.dstream.cli.files;

import static io.dstream.formats.internal.Format.CSV;
import static io.dstream.formats.internal.Format.JSON;
import static io.dstream.formats.internal.Format.JSONL;
import static io.dstream.formats.internal.Format.LINES;
import static io.dstream.formats.internal.Format.XLSX;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.sources.xlsx.Xlsx;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options for reading CSV, of which other formats have a few. */
final class TextArguments extends FormatArguments {

    private final Argument delimiter =
            option("--delimiter", "C", "The separator of fields; also tab, \\t or whitespace (detected).", CSV);
    private final Argument quote = option("--quote", "C", "The quote character, or none (\").", CSV);
    private final Argument escape = option("--escape", "C", "What escapes a quote (another quote).", CSV);
    private final Argument comment = option("--comment", "C", "Skip the lines that start with this.", CSV);
    private final Argument encoding = option("--encoding", "E", "The character set (UTF-8).", CSV, LINES);
    private final Argument skip = option("--skip", "N", "Skip lines before the header.", CSV, XLSX);
    private final Argument skipFooter = option("--skip-footer", "N", "Skip rows at the end.", CSV, XLSX);
    private final Argument header = flag("--header", "The first row is the header, even if it looks like data.", CSV);
    private final Argument noHeader =
            flag("--no-header", "The first row is data; columns are column_1 and so on.", CSV, XLSX);
    private final Argument rowNames =
            flag("--row-names", "Each row starts with a field that the header does not name.", CSV);
    private final Argument keepSpaces = flag("--keep-spaces", "Spaces around unquoted values are data.", CSV);
    private final Argument keepEmptyRows = flag("--keep-empty-rows", "Empty rows are rows of nulls.", CSV, XLSX);
    private final Argument keepAllRows =
            flag("--keep-all-rows", "Units, repeated headers and a last total are data.", CSV);
    private final Argument allText = flag("--all-text", "Read as text every column that has no --type.", CSV, XLSX);
    private final Argument types =
            option("--type", "COL=TYPE", "Declare the type of a column.", CSV, XLSX, JSONL, JSON);
    private final Argument decimal = option("--decimal", "C", "The decimal mark (detected).", CSV);
    private final Argument grouping = option("--grouping", "C", "The mark between groups of digits (detected).", CSV);
    private final Argument nulls = option("--null", "[COL=]TEXT", "Read this text as null.", CSV, XLSX);
    private final Argument dateFormats =
            option("--date-format", "[COL=]PATTERN", "How dates are written, such as dd/MM/yyyy.", CSV, JSONL, JSON);
    private final Argument badRows = option(
            "--bad-rows", "skip|pad|FILE", "Skip malformed rows, pad them with nulls, or divert them to a file.", CSV);
    private final Argument lineColumn =
            option("--line-column", "NAME", "Add a column with the line of each row.", CSV, LINES);
    private final Argument sheet = option("--sheet", "NAME", "The sheet of a workbook (the first).", XLSX);
    private @Nullable CommandContext context;

    TextArguments(Syntax syntax) {
        super(syntax);
    }

    /** Returns these options, once they know who hears their notices. */
    FormatOptions in(CommandContext run) {
        context = run;
        return this;
    }

    @Override
    public boolean decidesType(String column) {
        return allText.isGiven() || types().keySet().stream().anyMatch(column::equalsIgnoreCase);
    }

    @Override
    public Lines lines(Lines plain) {
        Lines lines = encoding.isGiven() ? plain.encoding(charset()) : plain;
        return lineColumn.isGiven() ? lines.lineColumn(lineColumn.column()) : lines;
    }

    private Charset charset() {
        return encoding.parse(Charset::forName, "a character set such as windows-1252");
    }

    private Map<String, Type> types() {
        return types.isGiven() ? types.pairs(Type::parse) : Map.of();
    }

    @Override
    public Csv csv(Csv plain) {
        // The layout comes first, since it decides the names of the columns, which options for values may use.
        Csv csv = withValues(withLayout(plain));
        CommandContext run = Objects.requireNonNull(context);
        for (String given : nulls.texts()) {
            csv = ColumnText.parse(given, csv, run).set(csv::nullText, csv::nullText);
        }
        for (String given : dateFormats.texts()) {
            csv = ColumnText.parse(given, csv, run).set(csv::dateFormat, csv::dateFormat);
        }
        return csv;
    }

    /** The keys are not known yet, and no pattern starts with a name and an equals sign. */
    @Override
    public Jsonl jsonl(Jsonl plain) {
        Jsonl jsonl = plain;
        for (Map.Entry<String, Type> type : types().entrySet()) {
            jsonl = jsonl.type(type.getKey(), type.getValue());
        }
        for (String given : dateFormats.texts()) {
            jsonl = ColumnText.splitAt(given.lastIndexOf('='), given).set(jsonl::dateFormat, jsonl::dateFormat);
        }
        return jsonl;
    }

    @Override
    public Xlsx xlsx(Xlsx plain) {
        Xlsx xlsx = sheet.isGiven() ? plain.sheet(sheet.text()) : plain;
        xlsx = skip.isGiven() ? xlsx.skip(skip.asInt()) : xlsx;
        xlsx = skipFooter.isGiven() ? xlsx.skipFooter(skipFooter.asInt()) : xlsx;
        xlsx = noHeader.isGiven() ? xlsx.noHeader() : xlsx;
        xlsx = keepEmptyRows.isGiven() ? xlsx.keepEmptyRows() : xlsx;
        xlsx = allText.isGiven() ? xlsx.allText() : xlsx;
        for (Map.Entry<String, Type> type : types().entrySet()) {
            xlsx = xlsx.type(type.getKey(), type.getValue());
        }
        for (String given : nulls.texts()) {
            xlsx = ColumnText.splitAt(given.indexOf('='), given).set(xlsx::nullText, xlsx::nullText);
        }
        return xlsx;
    }

    private Csv withLayout(Csv plain) {
        Csv csv = delimiter.isGiven() ? plain.delimiter(delimiter.asDelimiter()) : plain;
        if (quote.isGiven()) {
            csv = quote.text().equals("none") ? csv.noQuotes() : csv.quote(quote.asCharacter());
        }
        csv = escape.isGiven() ? csv.escape(escape.asCharacter()) : csv;
        csv = comment.isGiven() ? csv.comment(comment.asCharacter()) : csv;
        csv = encoding.isGiven() ? csv.encoding(charset()) : csv;
        csv = skip.isGiven() ? csv.skip(skip.asInt()) : csv;
        csv = skipFooter.isGiven() ? csv.skipFooter(skipFooter.asInt()) : csv;
        if (noHeader.isGiven() && (header.isGiven() || rowNames.isGiven())) {
            throw new PlanException("--no-header cannot go with --header or --row-names.");
        }
        csv = header.isGiven() ? csv.header() : csv;
        csv = noHeader.isGiven() ? csv.noHeader() : csv;
        csv = rowNames.isGiven() ? csv.rowNames() : csv;
        csv = keepAllRows.isGiven() ? csv.keepAllRows() : csv;
        csv = keepSpaces.isGiven() ? csv.keepSpaces() : csv;
        return keepEmptyRows.isGiven() ? csv.keepEmptyRows() : csv;
    }

    private Csv withValues(Csv laidOut) {
        Csv csv = allText.isGiven() ? laidOut.allText() : laidOut;
        for (Map.Entry<String, Type> type : types().entrySet()) {
            csv = csv.type(type.getKey(), type.getValue());
        }
        csv = decimal.isGiven() ? csv.decimal(decimal.asCharacter()) : csv;
        csv = grouping.isGiven() ? csv.grouping(grouping.asCharacter()) : csv;
        csv = badRows.isGiven() ? csv.badRows(badRows()) : csv;
        return lineColumn.isGiven() ? csv.lineColumn(lineColumn.column()) : csv;
    }

    private BadRows badRows() {
        return switch (badRows.text()) {
            case "skip" -> BadRows.skip();
            case "pad" -> BadRows.pad();
            default -> {
                Path file = Path.of(badRows.text());
                if (FormatChoice.rulesOutCsv(file)) {
                    throw badRows.invalid("a file of text such as bad.csv, since the rows are kept as they were spelt");
                }
                yield BadRows.divertTo(file);
            }
        };
    }
}

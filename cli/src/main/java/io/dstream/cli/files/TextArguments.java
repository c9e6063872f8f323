package io.dstream.cli.files;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.Format;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.sources.xlsx.Xlsx;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The options for reading CSV, of which other formats have a few. */
final class TextArguments {
    private final Argument delimiter;
    private final Argument quote;
    private final Argument escape;
    private final Argument comment;
    private final Argument encoding;
    private final Argument skip;
    private final Argument skipFooter;
    private final Argument header;
    private final Argument noHeader;
    private final Argument rowNames;
    private final Argument keepSpaces;
    private final Argument keepEmptyRows;
    private final Argument keepAllRows;
    private final Argument allText;
    private final Argument types;
    private final Argument decimal;
    private final Argument grouping;
    private final Argument nulls;
    private final Argument dateFormats;
    private final Argument badRows;
    private final Argument lineColumn;
    private final Argument sheet;

    TextArguments(Syntax syntax) {
        delimiter =
                syntax.option("--delimiter", "C", "The separator of fields; also tab, \\t or whitespace (detected).");
        quote = syntax.option("--quote", "C", "The quote character, or none (\").");
        escape = syntax.option("--escape", "C", "What escapes a quote (another quote).");
        comment = syntax.option("--comment", "C", "Skip the lines that start with this.");
        encoding = syntax.option("--encoding", "E", "The character set (UTF-8).");
        skip = syntax.option("--skip", "N", "Skip lines before the header.");
        skipFooter = syntax.option("--skip-footer", "N", "Skip rows at the end.");
        header = syntax.flag("--header", "The first row is the header, even if it looks like data.");
        noHeader = syntax.flag("--no-header", "The first row is data; columns are column_1 and so on.");
        rowNames = syntax.flag("--row-names", "Each row starts with a field that the header does not name.");
        keepSpaces = syntax.flag("--keep-spaces", "Spaces around unquoted values are data.");
        keepEmptyRows = syntax.flag("--keep-empty-rows", "Empty rows are rows of nulls.");
        keepAllRows = syntax.flag("--keep-all-rows", "Units, repeated headers and a last total are data.");
        allText = syntax.flag("--all-text", "Read as text every column that has no --type.");
        types = syntax.option("--type", "COL=TYPE", "Declare the type of a column.");
        decimal = syntax.option("--decimal", "C", "The decimal mark (detected).");
        grouping = syntax.option("--grouping", "C", "The mark between groups of digits (detected).");
        nulls = syntax.option("--null", "[COL=]TEXT", "Read this text as null.");
        dateFormats = syntax.option("--date-format", "[COL=]PATTERN", "How dates are written, such as dd/MM/yyyy.");
        badRows = syntax.option(
                "--bad-rows", "skip|pad|FILE", "Skip malformed rows, pad them with nulls, or divert them to a file.");
        lineColumn = syntax.option("--line-column", "NAME", "Add a column with the line of each row.");
        sheet = syntax.option("--sheet", "NAME", "The sheet of a workbook (the first).");
    }

    List<Argument> all() {
        return List.of(
                delimiter,
                quote,
                escape,
                comment,
                encoding,
                skip,
                skipFooter,
                header,
                noHeader,
                rowNames,
                keepSpaces,
                keepEmptyRows,
                keepAllRows,
                allText,
                types,
                decimal,
                grouping,
                nulls,
                dateFormats,
                badRows,
                lineColumn,
                sheet);
    }

    void refuseUnlessOf(Format format) {
        List<Argument> own = switch (format) {
            case CSV -> all().stream().filter(option -> option != sheet).toList();
            case XLSX -> List.of(sheet, skip, skipFooter, noHeader, keepEmptyRows, allText, types, nulls);
            case JSONL, JSON -> List.of(types, dateFormats);
            case LINES -> List.of(encoding, lineColumn);
            default -> List.of();
        };
        for (Argument option : all()) {
            if (!own.contains(option)) {
                option.refuse("the " + format + " format");
            }
        }
    }

    FormatOptions in(CommandContext context) {
        return new FormatOptions() {
            @Override
            public boolean decidesType(String column) {
                return allText.isGiven() || types().keySet().stream().anyMatch(column::equalsIgnoreCase);
            }

            @Override
            public Csv csv(Csv plain) {
                return applyTo(plain, context);
            }

            @Override
            public Jsonl jsonl(Jsonl plain) {
                return applyTo(plain);
            }

            @Override
            public Xlsx xlsx(Xlsx plain) {
                return applyTo(plain);
            }

            @Override
            public Lines lines(Lines plain) {
                Lines lines = encoding.isGiven() ? plain.encoding(charset()) : plain;
                return lineColumn.isGiven() ? lines.lineColumn(lineColumn.column()) : lines;
            }
        };
    }

    private Charset charset() {
        return encoding.parse(Charset::forName, "a character set such as windows-1252");
    }

    private Map<String, Type> types() {
        return types.isGiven() ? types.pairs(Type::parse) : Map.of();
    }

    /** The layout comes first, since it decides the names of the columns, which options for values may use. */
    private Csv applyTo(Csv plain, CommandContext context) {
        Csv csv = withValues(withLayout(plain));
        for (String given : nulls.texts()) {
            ColumnText value = ColumnText.parse(given, csv, context);
            csv = value.column() == null ? csv.nullText(value.text()) : csv.nullText(value.column(), value.text());
        }
        for (String given : dateFormats.texts()) {
            ColumnText value = ColumnText.parse(given, csv, context);
            csv = value.column() == null ? csv.dateFormat(value.text()) : csv.dateFormat(value.column(), value.text());
        }
        return csv;
    }

    /** The keys are not known yet, and no pattern starts with a name and an equals sign. */
    private Jsonl applyTo(Jsonl plain) {
        Jsonl jsonl = plain;
        for (Map.Entry<String, Type> type : types().entrySet()) {
            jsonl = jsonl.type(type.getKey(), type.getValue());
        }
        for (String given : dateFormats.texts()) {
            int equals = given.lastIndexOf('=');
            jsonl = equals <= 0
                    ? jsonl.dateFormat(given)
                    : jsonl.dateFormat(QuotedNames.unquote(given.substring(0, equals)), given.substring(equals + 1));
        }
        return jsonl;
    }

    private Xlsx applyTo(Xlsx plain) {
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
            int equals = given.indexOf('=');
            xlsx = equals <= 0
                    ? xlsx.nullText(given)
                    : xlsx.nullText(QuotedNames.unquote(given.substring(0, equals)), given.substring(equals + 1));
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

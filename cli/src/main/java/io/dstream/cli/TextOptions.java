package io.dstream.cli;

import io.dstream.Type;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The options for reading CSV, of which other formats of text have a few. */
final class TextOptions {
    private final Syntax syntax;
    /** In the order of applying: those that decide the names of the columns come before those that use them. */
    private final List<Option> options = new ArrayList<>();

    private final Argument nulls;
    private final Argument dateFormats;
    private final Argument types;
    private final Argument allText;

    TextOptions(Syntax syntax) {
        this.syntax = syntax;
        option(
                "--delimiter",
                "C",
                "The separator of fields; also tab or \\t (detected).",
                (csv, given) -> csv.delimiter(given.asDelimiter()));
        option(
                "--quote",
                "C",
                "The quote character, or none (\").",
                (csv, given) -> given.text().equals("none") ? csv.noQuotes() : csv.quote(given.asCharacter()));
        option(
                "--escape",
                "C",
                "What escapes a quote (another quote).",
                (csv, given) -> csv.escape(given.asCharacter()));
        option(
                "--comment",
                "C",
                "Skip the lines that start with this.",
                (csv, given) -> csv.comment(given.asCharacter()));
        option(
                "--encoding",
                "E",
                "The character set (UTF-8).",
                (csv, given) -> csv.encoding(given.parse(Charset::forName, "a character set such as windows-1252")));
        option("--skip", "N", "Skip lines before the header.", (csv, given) -> csv.skip(given.asInt()));
        option("--skip-footer", "N", "Skip rows at the end.", (csv, given) -> csv.skipFooter(given.asInt()));
        flag("--no-header", "The first row is data; columns are column_1 and so on.", Csv::noHeader);
        flag("--keep-spaces", "Spaces around unquoted values are data.", Csv::keepSpaces);
        flag("--keep-empty-rows", "Empty rows are rows of nulls.", Csv::keepEmptyRows);
        allText = flag("--all-text", "Read as text every column that has no --type.", Csv::allText);
        types = option("--type", "COL=TYPE", "Declare the type of a column.", TextOptions::declareTypes);
        option("--decimal", "C", "The decimal mark (detected).", (csv, given) -> csv.decimal(given.asCharacter()));
        option(
                "--grouping",
                "C",
                "The mark between groups of digits (detected).",
                (csv, given) -> csv.grouping(given.asCharacter()));
        nulls = syntax.option("--null", "[COL=]TEXT", "Read this text as null.");
        dateFormats = syntax.option("--date-format", "[COL=]PATTERN", "How dates are written, such as dd/MM/yyyy.");
        option(
                "--bad-rows",
                "skip|pad|FILE",
                "Skip malformed rows, pad them with nulls, or divert them to a file.",
                (csv, given) -> csv.badRows(badRows(given.text())));
        option(
                "--line-column",
                "NAME",
                "Add a column with the line of each row.",
                (csv, given) -> csv.lineColumn(Names.unquote(given.text())));
    }

    private Argument option(String name, String label, String description, BiFunction<Csv, Argument, Csv> apply) {
        Argument argument = syntax.option(name, label, description);
        options.add(new Option(argument, apply));
        return argument;
    }

    private Argument flag(String name, String description, UnaryOperator<Csv> apply) {
        Argument argument = syntax.flag(name, description);
        options.add(new Option(argument, (csv, given) -> apply.apply(csv)));
        return argument;
    }

    List<Argument> all() {
        List<Argument> arguments = new ArrayList<>(List.of(nulls, dateFormats));
        options.forEach(option -> arguments.add(option.argument()));
        return arguments;
    }

    Map<String, Type> types() {
        return types.pairs(Type::parse);
    }

    /** Tells whether the user has chosen the type of a column. */
    boolean decidesType(String column) {
        return allText.isGiven() || types().keySet().stream().anyMatch(column::equalsIgnoreCase);
    }

    Csv applyTo(Csv plain, Context context) {
        Csv csv = plain;
        for (Option option : options) {
            if (option.argument().isGiven()) {
                csv = option.apply().apply(csv, option.argument());
            }
        }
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

    private static Csv declareTypes(Csv csv, Argument types) {
        Csv declared = csv;
        for (Map.Entry<String, Type> type : types.pairs(Type::parse).entrySet()) {
            declared = declared.type(type.getKey(), type.getValue());
        }
        return declared;
    }

    private static BadRows badRows(String choice) {
        return switch (choice) {
            case "skip" -> BadRows.skip();
            case "pad" -> BadRows.pad();
            default -> BadRows.divertTo(Path.of(choice));
        };
    }

    private record Option(Argument argument, BiFunction<Csv, Argument, Csv> apply) {}
}

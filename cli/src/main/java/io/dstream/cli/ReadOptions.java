package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.cli.FormatOption.Format;
import io.dstream.sources.Compression;
import io.dstream.sources.Globs;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The options of every step that reads a file. */
final class ReadOptions {
    static final String STDIN = "-";

    private final Syntax syntax;
    private final FormatOption format;
    /** In the order of applying: those that decide the names of the columns come before those that use them. */
    private final List<Option> options = new ArrayList<>();

    private final Argument nulls;
    private final Argument dateFormats;
    private final Argument sourceColumn;
    private final Argument chunkSize;

    ReadOptions(Syntax syntax) {
        this.syntax = syntax;
        format = new FormatOption(syntax);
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
        flag("--all-text", "Read as text every column that has no --type.", Csv::allText);
        option("--type", "COL=TYPE", "Declare the type of a column.", ReadOptions::declareTypes);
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
        sourceColumn = option(
                "--source-column",
                "NAME",
                "Add a column with the file of each row.",
                (csv, given) -> csv.sourceColumn(Names.unquote(given.text())));
        option(
                "--line-column",
                "NAME",
                "Add a column with the line of each row.",
                (csv, given) -> csv.lineColumn(Names.unquote(given.text())));
        chunkSize = option(
                "--chunk-size",
                "N",
                "The rows in a chunk. It never changes a result.",
                (csv, given) -> csv.chunkSize(given.asInt()));
    }

    private Argument option(String name, String label, String description, BiFunction<Csv, Argument, Csv> apply) {
        Argument argument = syntax.option(name, label, description);
        options.add(new Option(argument, apply));
        return argument;
    }

    private void flag(String name, String description, UnaryOperator<Csv> apply) {
        options.add(new Option(syntax.flag(name, description), (csv, given) -> apply.apply(csv)));
    }

    boolean isAnyGiven() {
        return allBut().stream().anyMatch(Argument::isGiven);
    }

    private List<Argument> allBut(Argument... excepted) {
        List<Argument> arguments = new ArrayList<>(List.of(nulls, dateFormats));
        options.forEach(option -> arguments.add(option.argument()));
        arguments.removeAll(List.of(excepted));
        return arguments;
    }

    /** Returns the table in some files, globs or stdin. */
    Pipeline read(List<String> files, Context context) {
        return Pipeline.from(source(files, context)).with(context.settings());
    }

    private Source source(List<String> files, Context context) {
        if (files.contains(STDIN)) {
            if (files.size() > 1) {
                throw syntax.misuse("Stdin (-) cannot be read together with other files.");
            }
            return withOptions(Csv.read(stdin(context.console()), "stdin"), context);
        }
        List<Path> paths = new ArrayList<>();
        for (String file : files) {
            paths.addAll(Globs.expand(file));
        }
        return switch (commonFormat(paths)) {
            case CSV -> withOptions(Csv.read(paths), context);
            case DSTREAM -> load(paths);
            case BCOLS -> bcols(paths);
        };
    }

    private InputStream stdin(Console console) {
        Optional<Compression> compression = format.compressionOfStdin();
        try {
            return compression.isEmpty()
                    ? console.takeStdin()
                    : compression.get().decompress(console.takeStdin());
        } catch (IOException failure) {
            throw new ResourceException("read stdin", failure);
        }
    }

    private Format commonFormat(List<Path> paths) {
        Format first = format.of(paths.get(0));
        for (Path path : paths) {
            if (format.of(path) != first) {
                throw new PlanException("Files that are read together need one format, but "
                        + Messages.visible(path.toString()) + " is not " + first + ". Read them apart, and use stack.");
            }
        }
        return first;
    }

    private Load load(List<Path> paths) {
        FormatOption.refuse(allBut(sourceColumn, chunkSize), Format.DSTREAM);
        Load load = chunkSize.isGiven() ? Load.from(paths).chunkSize(chunkSize.asInt()) : Load.from(paths);
        return sourceColumn.isGiven() ? load.sourceColumn(Names.unquote(sourceColumn.text())) : load;
    }

    private Bcols bcols(List<Path> paths) {
        FormatOption.refuse(allBut(chunkSize), Format.BCOLS);
        if (paths.size() > 1) {
            throw new PlanException("Only one Bcols folder can be read at a time. Read them apart, and use stack.");
        }
        Bcols bcols = Bcols.read(paths.get(0));
        return chunkSize.isGiven() ? bcols.chunkSize(chunkSize.asInt()) : bcols;
    }

    private Csv withOptions(Csv plain, Context context) {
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

package io.dstream.cli.files;

import io.dstream.Sink;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.console.Console;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.QuotedNames;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.jdbc.JdbcSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sources.internal.listing.MarkerFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The arguments of every step that writes a table: where, and how. */
final class OutputArguments {
    private static final String STDOUT = "-";

    private final Syntax syntax;
    private final Argument file;
    private final Argument format;
    private final WriteArguments options;
    private final Argument partitionBy;
    private final Argument mode;
    private final Argument table;

    OutputArguments(Syntax syntax) {
        this.syntax = syntax;
        file = syntax.operands("FILE", "1", "It appears only when complete; - is stdout. Or a jdbc: URL.");
        format = ReadArguments.formatOption(syntax);
        options = new WriteArguments(syntax);
        partitionBy = syntax.option("--partition-by", "COL,...", "Make FILE a folder of COL=value folders.");
        mode = syntax.option(
                "--mode",
                "MODE",
                "What becomes of old rows: append, replace-partitions or overwrite. Without it, no partition may vanish.");
        table = syntax.option(
                "--table",
                "[SCHEMA.]NAME",
                "The table to create or append to at a jdbc: URL. " + Databases.PASSWORD_HELP);
    }

    /** Returns where the rows go. Nothing is written until it is opened. */
    Sink sink(CommandContext context) {
        if (Databases.isUrl(file.text())) {
            return database();
        }
        table.refuse("a file, only to a jdbc: URL");
        if (file.text().equals(STDOUT)) {
            return stdout(context.console());
        }
        Path path = Path.of(file.text());
        boolean keepsOldRows = mode.asChoice("mode", Mode.OVERWRITE) != Mode.OVERWRITE;
        if (keepsOldRows && !partitionBy.isGiven() && Files.isDirectory(path) && !MarkerFiles.isBcols(path)) {
            throw syntax.misuse(Messages.visible(file.text())
                    + " is a folder. To add rows to it, name its keys with --partition-by.");
        }
        FormatChoice choice = partitionBy.isGiven()
                ? FormatChoice.ofPartitions(path, format.textOrNull(), keepsOldRows)
                : FormatChoice.ofOutput(path, format.textOrNull());
        options.refuseCodecOfText(choice, partitionBy.isGiven() ? "--format " + choice.extension() : file.text());
        options.check(choice);
        // Made in every case, since that checks the options.
        Sink whole = choice.write(path, options);
        if (partitionBy.isGiven()) {
            return partitions(path, choice);
        }
        return switch (mode.asChoice("mode", Mode.OVERWRITE)) {
            case APPEND -> choice.append(path, options);
            case OVERWRITE -> whole;
            case REPLACE_PARTITIONS -> throw syntax.misuse("--mode replace-partitions needs --partition-by.");
        };
    }

    private Sink partitions(Path folder, FormatChoice choice) {
        PartitionedSink sink = PartitionedSink.to(
                folder,
                List.of(partitionBy.columns()),
                choice.extension() + choice.suffix(),
                part -> choice.write(part, options));
        if (!mode.isGiven()) {
            return sink;
        }
        return switch (mode.asChoice("mode", Mode.OVERWRITE)) {
            case APPEND -> sink.append();
            case REPLACE_PARTITIONS -> sink.replacePartitions();
            case OVERWRITE -> sink.overwrite();
        };
    }

    private Sink stdout(Console console) {
        partitionBy.refuse("stdout");
        mode.refuse("stdout");
        FormatChoice choice = options.check(FormatChoice.ofPipe("stdout", format.textOrNull()));
        if (choice.compression().isPresent()) {
            throw format.invalid(choice.extension() + " for stdout, which a pipe can then compress");
        }
        return choice.write(console.stdout(), options);
    }

    private Sink database() {
        Stream.concat(options.all().stream(), Stream.of(format, partitionBy))
                .forEach(option -> option.refuse("a database"));
        if (mode.asChoice("mode", Mode.APPEND) != Mode.APPEND) {
            throw mode.invalid("append for a database, whose rows dstream never deletes");
        }
        if (!table.isGiven()) {
            throw syntax.misuse("Name the table to write, as in --table trips.");
        }
        return JdbcSink.to(
                Databases.at(file.text()),
                QuotedNames.unquotedParts(table.text(), '.').toArray(String[]::new));
    }

    /** Returns the output as a plan shows it. */
    String describe() {
        String target = table.isGiven() ? Databases.at(file.text()) + " --table " + table.text() : file.text();
        String keys = partitionBy.isGiven() ? " --partition-by " + String.join(",", partitionBy.columns()) : "";
        return Messages.visible(target + keys + (mode.isGiven() ? " --mode " + mode.text() : ""));
    }

    private enum Mode {
        APPEND,
        REPLACE_PARTITIONS,
        OVERWRITE
    }
}

package io.dstream.cli.files;

import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.formats.Formats;
import io.dstream.formats.internal.Format;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.ReadRequest;
import io.dstream.sources.Compression;
import io.dstream.sources.jdbc.Jdbc;
import io.dstream.sources.partitioned.Listing;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The options of every step that reads a table. */
final class ReadArguments {
    static final String STDIN = "-";

    private final Syntax syntax;
    private final Argument format;
    private final TextArguments text;
    private final Argument sourceColumn;
    private final Argument chunkSize;
    private final Argument query;
    private final Argument schema;

    ReadArguments(Syntax syntax) {
        this.syntax = syntax;
        format = formatOption(syntax);
        text = new TextArguments(syntax);
        schema = syntax.option("--schema", "FILE", "Check all columns against a file that the schema step wrote.");
        sourceColumn = syntax.option("--source-column", "NAME", "Add a column with the file of each row.");
        chunkSize = syntax.option("--chunk-size", "N", "The rows in a chunk. It never changes a result.");
        query = syntax.option("--query", "SQL", "What to read from a jdbc: URL. " + Databases.PASSWORD_HELP);
    }

    static Argument formatOption(Syntax syntax) {
        return syntax.option("--format", "FORMAT", "Whatever the extension: " + Format.names() + ".");
    }

    boolean isAnyGiven() {
        return schema.isGiven()
                || chunkSize.isGiven()
                || query.isGiven()
                || ofFiles().stream().anyMatch(Argument::isGiven);
    }

    private List<Argument> ofFiles() {
        List<Argument> options = new ArrayList<>(text.all());
        Collections.addAll(options, format, sourceColumn);
        return options;
    }

    /** Returns the table in some files or globs, a folder, stdin or a database. */
    Pipeline read(List<String> names, CommandContext context) {
        for (String name : names) {
            if (names.size() > 1 && (name.equals(STDIN) || Databases.isUrl(name))) {
                String what = name.equals(STDIN) ? "Stdin (-)" : "A database";
                throw syntax.misuse(what + " cannot be read together with other files.");
            }
        }
        ReadRequest how = new ReadRequest(
                chunkSize.isGiven() ? chunkSize.asInt() : null,
                sourceColumn.isGiven() ? sourceColumn.column() : null,
                List.of(),
                schema.isGiven() ? Formats.readSchema(Path.of(schema.text())) : null,
                text.in(context));
        Source source = Databases.isUrl(names.get(0)) ? query(names.get(0)) : files(names, how, context);
        return Pipeline.from(how.checking(source)).with(context.settings());
    }

    private Source query(String url) {
        ofFiles().forEach(option -> option.refuse("a database"));
        if (!query.isGiven()) {
            throw syntax.misuse(
                    "Say what to read from " + Databases.at(url) + ", as in --query 'select * from trips'.");
        }
        Jdbc rows = Jdbc.query(Databases.at(url), query.text());
        return chunkSize.isGiven() ? rows.chunkSize(chunkSize.asInt()) : rows;
    }

    private Source files(List<String> names, ReadRequest how, CommandContext context) {
        query.refuse("files, only to a jdbc: URL");
        String given = format.textOrNull();
        if (names.contains(STDIN)) {
            return stdin(
                    FormatChoice.ofPipe("stdin", given), how, context.console().takeStdin());
        }
        Listing listing = Listing.of(names.toArray(String[]::new));
        FormatChoice choice = text.check(FormatChoice.ofInputs(listing.files(), given));
        if (listing.isPartitioned()) {
            return choice.readPartitions(listing, how);
        }
        listing.announce(context.settings().notices());
        return choice.read(listing.files(), how);
    }

    private Source stdin(FormatChoice choice, ReadRequest how, InputStream stream) {
        text.check(choice);
        try {
            Optional<Compression> compression = choice.compression();
            return choice.format()
                    .read(compression.isEmpty() ? stream : compression.get().decompress(stream), how);
        } catch (IOException failure) {
            throw ResourceException.unreadable("stdin", failure);
        }
    }
}

package io.dstream.cli.files;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Command;
import io.dstream.cli.syntax.Syntax;
import io.dstream.transforms.Pipeline;

/** The step that starts every pipeline. */
public final class ReadCommand implements Command {
    private final Syntax syntax = Syntax.ofStep(
            "read",
            "Reads files as one table, a folder of partitions, or a query.",
            "read 'trips-*.csv' --type gear=uint8 --null speed=-1");
    private final Argument files = syntax.operands(
            "FILE", "1..*", "Files, globs, a folder or a jdbc: URL; - is stdin (compressed: --format csv.gz).");
    private final ReadArguments options = new ReadArguments(syntax);

    @Override
    public Syntax syntax() {
        return syntax;
    }

    /** Returns the table that it reads. */
    public Pipeline pipeline(CommandContext context) {
        return options.read(files.texts(), context);
    }
}

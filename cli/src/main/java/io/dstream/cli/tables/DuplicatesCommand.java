package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DuplicatesCommand extends StepCommand {
    private final Argument keys = syntax.operands("COL", "0..*", "The columns that make the key (all of them).");

    public DuplicatesCommand() {
        super("duplicates", "Keeps the rows whose key an earlier row had.", "read trips.csv then duplicates trip,time");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.duplicates(keys.columns());
    }
}

package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DistinctCommand extends StepCommand {
    private final Argument keys = syntax.operands("COL", "0..*", "The columns that make the key (all of them).");

    public DistinctCommand() {
        super("distinct", "Keeps the first row with each key.", "read trips.csv then distinct trip");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.distinct(keys.columns());
    }
}

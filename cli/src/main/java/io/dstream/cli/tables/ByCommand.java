package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class ByCommand extends StepCommand {
    private final Argument keys = syntax.operands("KEY", "0..*", "A column, or a formula: 'NAME = EXPR'.");

    public ByCommand() {
        super(
                "by",
                "Gives one row for each group, with the other columns as lists. For sums, see aggregate.",
                "read trips.csv then select trip speed then by trip");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.by(keys.columns());
    }
}

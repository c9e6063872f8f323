package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class SelectCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The columns to keep.");

    public SelectCommand() {
        super("select", "Keeps the given columns, in the given order.", "read trips.csv then select trip speed");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.select(columns.columns());
    }
}

package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DropNACommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "0..*", "The columns to test (all).");

    public DropNACommand() {
        super("drop-na", "Drops the rows that have a null or NaN.", "read trips.csv then drop-na speed");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.dropNA(columns.columns());
    }
}

package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DropCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The columns to leave out.");

    public DropCommand() {
        super("drop", "Keeps all but the given columns.", "read trips.csv then drop lat,lon");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.drop(columns.columns());
    }
}

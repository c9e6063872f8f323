package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class FlattenCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "0..*", "The columns of records to unpack (all).");

    public FlattenCommand() {
        super("flatten", "Gives a column, such as at.city, for each field of records.", "read trips.csv then flatten");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.flatten(columns.columns());
    }
}

package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class UnpivotCommand extends StepCommand {
    private final Argument ids = syntax.option("--id", "COL,...", "The columns that stay.");

    public UnpivotCommand() {
        super(
                "unpivot",
                "Makes a wide table long: a row with a name and a value for each cell.",
                "read trips.csv then select trip time speed gear then unpivot --id trip,time");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.unpivot(ids.columns());
    }
}

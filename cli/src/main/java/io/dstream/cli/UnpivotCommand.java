package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class UnpivotCommand extends StepCommand {
    private final Argument ids = syntax.option("--id", "COL,...", "The columns that stay.");

    UnpivotCommand() {
        super(
                "unpivot",
                "Makes a wide table long: a row with a name and a value for each cell.",
                "read trips.csv then select trip time speed gear then unpivot --id trip,time");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        return input.unpivot(ids.columns());
    }
}

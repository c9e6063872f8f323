package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class DistinctCommand extends StepCommand {
    private final Argument keys = syntax.operands("COL", "0..*", "The columns that make the key (all of them).");
    private final Argument keep = syntax.option("--keep", "first|last", "The row of each key that stays (first).");

    private enum Keep {
        FIRST,
        LAST
    }

    public DistinctCommand() {
        super("distinct", "Keeps the first or the last row with each key.", "read trips.csv then distinct trip");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        boolean keepsLast = keep.asChoice("choice", Keep.FIRST) == Keep.LAST;
        return keepsLast ? input.distinctLast(keys.columns()) : input.distinct(keys.columns());
    }
}

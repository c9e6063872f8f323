package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class CountCommand extends StepCommand {
    private final Argument keys = syntax.option("--by", "KEY,...", "Count the rows of each group.");

    public CountCommand() {
        super(
                "count",
                "Gives the number of rows, in the whole table or in each group.",
                "read trips.csv then count --by road");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return keys.isGiven() ? input.unsegment().aggregate(List.of(keys.columns()), "rows = count()") : input.count();
    }
}

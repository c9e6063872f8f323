package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.transforms.Pipeline;

public final class LinApplyCommand extends CombiningCommand {
    public LinApplyCommand() {
        super(
                "lin-apply",
                "1",
                "Adds a weighted sum of columns for each row of a table of names and weights.",
                "read trips.csv then lin-apply weights.csv");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.linApply(others().pipeline(context));
    }
}

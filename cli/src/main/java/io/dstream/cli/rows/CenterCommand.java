package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class CenterCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of numbers.");
    private final Argument scale = syntax.flag("--scale", "Also divide by the standard deviation.");

    public CenterCommand() {
        super(
                "center",
                "Subtracts from each column its mean over the whole table.",
                "read trips.csv then center speed --scale");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return scale.isGiven() ? input.centerAndScale(columns.columns()) : input.center(columns.columns());
    }
}

package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Describe;
import io.dstream.transforms.Pipeline;

public final class DescribeCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "0..*", "The columns to describe (all).");
    private final Argument histograms =
            syntax.flag("--histograms", "Add a small histogram of each column, as on a terminal.");
    private boolean isOnTerminal;

    public DescribeCommand() {
        super("describe", "Gives counts, mean, deviation and range for each column.", "read trips.csv then describe");
    }

    @Override
    public void expectTerminal() {
        isOnTerminal = true;
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Pipeline chosen = columns.isGiven() ? input.select(columns.columns()) : input;
        if (histograms.isGiven()) {
            return chosen.then(Describe.withHistograms());
        }
        // A narrow terminal shows only the first columns, and a sketch that nobody asked for must not cost the range.
        return isOnTerminal
                ? chosen.then(Describe.withHistograms())
                        .select("name", "type", "count", "nulls", "mean", "sd", "min", "max", "*")
                : chosen.describe();
    }
}

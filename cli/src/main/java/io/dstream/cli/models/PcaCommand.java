package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.Pca;
import io.dstream.transforms.Pipeline;

public final class PcaCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of numbers.");
    private final Argument scale = syntax.flag("--scale", "Divide each by its standard deviation first.");
    private final Argument scores =
            syntax.option("--scores", "K", "Keep the rows, and add their scores on the first K components.");

    public PcaCommand() {
        super("pca", "Gives the principal components of some columns.", "read trips.csv then pca speed gear --scale");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Pca analysis = scale.isGiven() ? Pca.of(columns.columns()).scaled() : Pca.of(columns.columns());
        return input.then(scores.isGiven() ? analysis.scores(scores.asInt()) : analysis);
    }
}

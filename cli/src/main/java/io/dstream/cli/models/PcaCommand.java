package io.dstream.cli.models;

import io.dstream.cli.syntax.Argument;
import io.dstream.stats.model.Pca;
import java.util.List;

public final class PcaCommand extends ReductionCommand {
    private final Argument scale = syntax.flag("--scale", "Divide each by its standard deviation first.");

    public PcaCommand() {
        super("pca", "Gives the principal components of some columns.", "read trips.csv then pca speed gear --scale");
    }

    @Override
    List<Argument> fitOptions() {
        return List.of(scale);
    }

    @Override
    Pca fitting() {
        Pca analysis = scale.isGiven() ? Pca.of(columns.columns()).scaled() : Pca.of(columns.columns());
        return analysis.onFit(fit -> finish(fit.reduction()));
    }
}

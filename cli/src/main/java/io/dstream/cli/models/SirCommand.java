package io.dstream.cli.models;

import io.dstream.cli.syntax.Argument;
import io.dstream.stats.model.Sir;
import java.util.List;

public final class SirCommand extends ReductionCommand {
    private final Argument response = syntax.option("--response", "COL", "The numbers or levels to slice by.");
    private final Argument slices = syntax.option("--slices", "N", "How many slices to cut numbers into (10).");

    public SirCommand() {
        super(
                "sir",
                "Gives the directions of a sliced inverse regression.",
                "read trips.csv then sir speed gear --response road");
    }

    @Override
    List<Argument> fitOptions() {
        return List.of(response, slices);
    }

    @Override
    Sir fitting() {
        Sir analysis = Sir.of(required(response), columns.columns());
        analysis = slices.isGiven() ? analysis.slices(slices.asInt()) : analysis;
        return analysis.onFit(fit -> finish(fit.reduction()));
    }
}

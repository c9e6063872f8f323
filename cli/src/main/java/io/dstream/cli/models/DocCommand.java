package io.dstream.cli.models;

import io.dstream.cli.syntax.Argument;
import io.dstream.stats.model.Doc;
import java.util.List;

public final class DocCommand extends ReductionCommand {
    private final Argument response = syntax.option("--response", "COL", "A column with two values.");

    public DocCommand() {
        super(
                "doc",
                "Gives the directions in which the means and covariances of two groups differ.",
                "read trips.csv then mutate 'fast = speed > 40' then doc speed gear --response fast");
    }

    @Override
    List<Argument> fitOptions() {
        return List.of(response);
    }

    @Override
    Doc fitting() {
        Doc analysis = Doc.of(required(response), columns.columns());
        return analysis.onFit(fit -> finish(fit.reduction()));
    }
}

package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.LogRank;
import io.dstream.transforms.Pipeline;

public final class LogRankCommand extends StepCommand {
    private final OutcomeOptions outcome = new OutcomeOptions(syntax);
    private final Argument groups = syntax.required("--by", "COL,...", "The groups to compare.");
    private final Argument strata = syntax.option("--strata", "COL,...", "Compare rows only within these groups.");

    public LogRankCommand() {
        super(
                "logrank",
                "Tests whether groups have the same survival.",
                "read trial.csv then logrank --time days --event died --by arm");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.then(LogRank.of(outcome.time.text(), outcome.event.text(), groups.columns())
                .strata(strata.columns()));
    }
}

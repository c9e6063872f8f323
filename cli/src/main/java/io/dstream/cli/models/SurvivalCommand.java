package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.KaplanMeier;
import io.dstream.transforms.Pipeline;

public final class SurvivalCommand extends StepCommand {
    private final OutcomeOptions outcome = new OutcomeOptions(syntax);
    private final Argument keys = syntax.option("--by", "COL,...", "Give a curve for each group.");

    public SurvivalCommand() {
        super(
                "survival",
                "Gives Kaplan-Meier curves.",
                "read trial.csv then survival --time days --event died --by arm");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.then(
                KaplanMeier.of(outcome.time.text(), outcome.event.text()).by(keys.columns()));
    }
}

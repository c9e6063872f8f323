package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.model.CumulativeIncidence;
import io.dstream.transforms.Pipeline;

public final class IncidenceCommand extends StepCommand {
    private final OutcomeOptions outcome = new OutcomeOptions(syntax);
    private final Argument cause = syntax.required("--cause", "COL", "The column that tells the kinds of event apart.");
    private final Argument keys = syntax.option("--by", "COL,...", "Give curves for each group.");

    public IncidenceCommand() {
        super(
                "incidence",
                "Gives the cumulative incidence of competing causes.",
                "read trial.csv then incidence --time days --event 'status > 0' --cause status");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.then(CumulativeIncidence.of(outcome.time.text(), outcome.event.text(), cause.text())
                .by(keys.columns()));
    }
}

package io.dstream.cli.models;

import io.dstream.PlanException;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.internal.text.Messages;
import io.dstream.stats.model.Cox;
import io.dstream.stats.model.CoxFit;
import io.dstream.transforms.Pipeline;

public final class CoxCommand extends RegressionCommand {
    private final OutcomeOptions outcome = new OutcomeOptions(syntax);
    private final Argument start = syntax.option("--start", "COL", "The time after which each row is at risk.");
    private final Argument strata = syntax.option("--strata", "KEY,...", "Give each group its own baseline hazard.");
    private final Argument robust = syntax.flag("--robust", "Give sandwich standard errors.");
    private final Argument cluster =
            syntax.option("--cluster", "KEY,...", "Give such errors for groups of dependent rows.");
    private final Argument baseline = syntax.flag("--baseline", "Give the baseline hazard, not a row for each term.");

    public CoxCommand() {
        super(
                "cox",
                "Fits a proportional hazards model, with Efron's ties.",
                "read trial.csv then cox '~ age + arm' --time days --event died");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (baseline.isGiven() && summary.isGiven()) {
            throw new PlanException("cox gives one table, so choose --baseline or --summary.");
        }
        Cox model = Cox.of(formula.text(), outcome.time.text(), outcome.event.text());
        model = weights.isGiven() ? model.weights(weights.text()) : model;
        model = offset.isGiven() ? model.offset(offset.text()) : model;
        model = model.by(keys()).strata(strata.columns());
        model = start.isGiven() ? model.start(start.text()) : model;
        model = robust.isGiven() ? model.robust() : model;
        model = cluster.isGiven() ? model.cluster(cluster.columns()) : model;
        model = confidence.isGiven() ? model.confidence(confidence.asDouble(0)) : model;
        model = summary.isGiven() ? model.summary() : model.withoutConcordance();
        model = model.onFit(fit -> finish(fit.predictor(), () -> outline(fit), context));
        return input.then(baseline.isGiven() ? model.baseline() : model);
    }

    private static String outline(CoxFit fit) {
        return "Fitted to " + Messages.count(fit.rows(), "row") + " with " + Messages.count(fit.events(), "event")
                + ". The log-likelihood is " + rounded(fit.logLikelihood()) + ", and "
                + rounded(fit.nullLogLikelihood()) + " without the terms.";
    }
}

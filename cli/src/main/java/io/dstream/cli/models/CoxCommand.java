package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.internal.text.Messages;
import io.dstream.stats.model.Cox;
import io.dstream.stats.model.CoxFit;
import io.dstream.transforms.Pipeline;

public final class CoxCommand extends RegressionCommand {
    private final OutcomeOptions outcome = new OutcomeOptions(syntax);

    public CoxCommand() {
        super(
                "cox",
                "Fits a proportional hazards model, with Efron's ties.",
                "read trial.csv then cox '~ age + arm' --time days --event died");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Cox model = Cox.of(formula.text(), outcome.time.text(), outcome.event.text());
        model = weights.isGiven() ? model.weights(weights.text()) : model;
        model = offset.isGiven() ? model.offset(offset.text()) : model;
        model = model.by(keys());
        model = confidence.isGiven() ? model.confidence(confidence.asDouble(0)) : model;
        model = summary.isGiven() ? model.summary() : model;
        return input.then(model.onFit(fit -> finish(fit.predictor(), outline(fit), context)));
    }

    private static String outline(CoxFit fit) {
        return "Fitted to " + Messages.count(fit.rows(), "row") + " with " + Messages.count(fit.events(), "event")
                + ". The log-likelihood is " + rounded(fit.logLikelihood()) + ", and "
                + rounded(fit.nullLogLikelihood()) + " without the terms.";
    }
}

package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.internal.text.Messages;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Glm;
import io.dstream.stats.model.GlmFit;
import io.dstream.stats.model.Link;
import io.dstream.transforms.Pipeline;

public final class GlmCommand extends RegressionCommand {
    private final Argument family = syntax.option(
            "--family",
            "F",
            "gaussian (the default), binomial (logistic), poisson, gamma, quasibinomial, quasipoisson or negative-binomial.");
    private final Argument link = syntax.option(
            "--link",
            "L",
            "For binomial: logit (the default), probit or cloglog. For gamma: inverse (the default) or log.");
    private final Argument robust =
            syntax.flag("--robust", "Give errors that hold whatever each row's variance (HC1).");
    private final Argument cluster =
            syntax.option("--cluster", "KEY,...", "Give robust errors for rows that are correlated within each group.");
    private final Argument ridge =
            syntax.option("--ridge", "LAMBDA", "Penalize the squares of the standardized estimates.");
    private final Argument lasso =
            syntax.option("--lasso", "LAMBDA", "Penalize their magnitudes, which makes some of them zero.");

    public GlmCommand() {
        super(
                "glm",
                "Fits a linear, logistic, poisson or gamma regression.",
                "read trips.csv then glm 'speed ~ gear + road' --family gaussian --save model.json");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Glm model = Glm.of(formula.text(), family.isGiven() ? Family.parse(family.text()) : Family.GAUSSIAN);
        model = link.isGiven() ? model.link(Link.parse(link.text())) : model;
        model = weights.isGiven() ? model.weights(weights.text()) : model;
        model = offset.isGiven() ? model.offset(offset.text()) : model;
        model = robust.isGiven() ? model.robust() : model;
        model = cluster.isGiven() ? model.cluster(cluster.columns()) : model;
        model = model.ridge(ridge.asDouble(0)).lasso(lasso.asDouble(0));
        model = model.by(keys());
        model = confidence.isGiven() ? model.confidence(confidence.asDouble(0)) : model;
        model = summary.isGiven() ? model.summary() : model;
        return input.then(model.onFit(fit -> finish(fit.predictor(), () -> outline(fit), context)));
    }

    private static String outline(GlmFit fit) {
        return "Fitted to " + Messages.count(fit.rows(), "row") + ". The deviance is " + rounded(fit.deviance())
                + ", and " + rounded(fit.nullDeviance()) + " without the terms."
                + (Double.isFinite(fit.theta()) ? " Theta is " + rounded(fit.theta()) + "." : "");
    }
}

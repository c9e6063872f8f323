package io.dstream.stats.model;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.fit.FitOutput;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.RegressionFitter;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.glm.GlmOptions;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A generalized linear model, yet to be fitted. Immutable.
 *
 * <pre>{@code
 * GlmFit fit = Glm.of("fraud ~ log(amount) + country", Family.BINOMIAL).fit(train);
 * Pipeline scored = test.then(fit.predictor());
 * }</pre>
 *
 * <p>As a step, it gives {@link GlmFit#table}. It reads its input once, and holds only matrices of terms by terms.
 */
public final class Glm implements InputAwareStep {
    private static final long serialVersionUID = 1;

    private final RegressionOptions options;
    private final GlmOptions model;
    private final FitOutput<GlmFit> report;

    private Glm(RegressionOptions options, GlmOptions model, FitOutput<GlmFit> report) {
        this.options = options;
        this.model = model;
        this.report = report;
    }

    /** Returns the model of a formula with a response, under the family's default link, which is R's. */
    public static Glm of(String formula, Family family) {
        return new Glm(
                new RegressionOptions(new Formula(formula)),
                new GlmOptions(family, family.links().get(0), false, List.of(), 0, 0),
                FitOutput.plain());
    }

    /** Returns this model with another link. The binomial families also take probit and cloglog, and gamma takes log. */
    public Glm link(Link other) {
        Family family = model.family();
        if (!family.links().contains(other)) {
            throw new PlanException("The link of the " + family + " family must be "
                    + family.links().stream().map(Link::toString).collect(Collectors.joining(" or ")) + ", not " + other
                    + ".");
        }
        return new Glm(options, model.withLink(other), report);
    }

    /** Returns this model with prior weights, from a column or an expression. A row of weight zero is not used. */
    public Glm weights(String column) {
        return new Glm(options.withWeights(column), model, report);
    }

    /** Returns this model with a column, or an expression such as {@code log(exposure)}, added to its linear predictor. */
    public Glm offset(String column) {
        return new Glm(options.withOffset(column), model, report);
    }

    /**
     * Returns this model with a fit for each group of some columns, in the order of their first rows. Null is a group. As a
     * step, it leads each table with the keys, and gives one row of nulls and a notice for a group that cannot be fitted.
     */
    public Glm by(String... columns) {
        return new Glm(options.withKeys(columns), model, report);
    }

    /** Returns this model with standard errors that hold whatever the variance of each row: the sandwich called HC1. */
    public Glm robust() {
        return new Glm(options, model.withRobustErrors(model.clusters()), report);
    }

    /**
     * Returns this model with robust errors that also allow for any correlation within each group of some columns. Null is a
     * group. It holds the keys, unless they are one int64 column.
     */
    public Glm cluster(String... columns) {
        return new Glm(options, model.withRobustErrors(List.of(columns)), report);
    }

    /**
     * Returns this model with a penalty of {@code lambda / 2} times the sum of the squared estimates, added to half the mean
     * deviance. The penalty is on standardized terms, and spares the intercept. There are then no standard errors.
     */
    public Glm ridge(double lambda) {
        return new Glm(options, model.withPenalties(lambda, model.lasso()), report);
    }

    /** Does the same with {@code lambda} times the sum of their magnitudes. Both penalties together are the elastic net. */
    public Glm lasso(double lambda) {
        return new Glm(options, model.withPenalties(model.ridge(), lambda), report);
    }

    /** Returns this model with another level than 0.95 for its confidence intervals. */
    public Glm confidence(double level) {
        return new Glm(options.withConfidence(level), model, report);
    }

    /** Returns this model as a step that gives {@link GlmFit#summary}. */
    public Glm summary() {
        return new Glm(options, model, report.asSummary());
    }

    /** Returns this model as a step that also hands its result to a listener. */
    public Glm onFit(FitListener<GlmFit> listener) {
        return new Glm(options, model, report.to(listener));
    }

    /** Fits the model, or throws a {@link FitException} if the data do not determine it. */
    public GlmFit fit(Source table) {
        options.requireNoKeys();
        return Fitter.fit(table, input -> fitter(new EarlierSteps(table, input)));
    }

    /** Fits the model to each group of {@link #by}, and returns those that can be fitted by the values of their keys. */
    public Map<List<?>, GlmFit> fitEach(Source table) {
        return RegressionFitter.fitEach(table, options.keys(), input -> fitter(new EarlierSteps(table, input)));
    }

    @Override
    public Stage plan(Schema input) {
        return plan(new EarlierSteps(null, input));
    }

    @Override
    public Step following(Pipeline rows) {
        return input -> plan(new EarlierSteps(rows, input));
    }

    private Stage plan(EarlierSteps earlier) {
        Schema input = earlier.schema();
        return report.isSummary()
                ? report.stage(input, options.keys(), GlmFit.SUMMARY, () -> fitter(earlier), List::of)
                : report.stage(input, options.keys(), GlmFit.TABLE, () -> fitter(earlier), GlmFit::coefficients);
    }

    @Override
    public String describe() {
        return "glm " + options.describe() + ", " + model.describe();
    }

    private GlmFitter fitter(EarlierSteps earlier) {
        return new GlmFitter(options, model, earlier);
    }
}

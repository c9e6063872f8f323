package io.dstream.stats.model;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.stats.internal.cox.BaselineHazard;
import io.dstream.stats.internal.cox.CoxOptions;
import io.dstream.stats.internal.fit.FitOutput;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.RegressionFitter;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.InputAwareStep;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.List;
import java.util.Map;

/**
 * A proportional hazards model with Efron's ties, yet to be fitted. Immutable.
 *
 * <p>As a step, it gives {@link CoxFit#table}. It reads its input once, sorts it by time, spilling if need be, and then
 * holds only matrices of terms by terms.
 */
public final class Cox implements InputAwareStep {
    private static final long serialVersionUID = 1;

    private final RegressionOptions options;
    private final SurvivalOutcome outcome;
    private final CoxOptions coxOptions;
    private final FitOutput<CoxFit> report;

    private Cox(RegressionOptions options, SurvivalOutcome outcome, CoxOptions coxOptions, FitOutput<CoxFit> report) {
        this.options = options;
        this.outcome = outcome;
        this.coxOptions = coxOptions;
        this.report = report;
    }

    /**
     * Returns a model.
     *
     * @param formula the terms, such as {@code ~ age + arm}; the tilde may be left out
     * @param time a column or an expression that gives a number or a duration
     * @param event a column or an expression that is 1 or true for an event, and 0 or false for a censored time
     */
    public static Cox of(String formula, String time, String event) {
        Formula terms = new Formula(formula.contains("~") ? formula : "~ " + formula);
        if (terms.hasResponse()) {
            throw new PlanException(
                    "The formula of cox has nothing before the tilde, as in ~ age + arm. The outcome is given by the time and the event.");
        }
        return new Cox(
                new RegressionOptions(terms), new SurvivalOutcome(time, event), CoxOptions.DEFAULTS, FitOutput.plain());
    }

    /** Returns this model with weights that count how often each row occurs, from a column or an expression. */
    public Cox weights(String column) {
        return new Cox(options.withWeights(column), outcome, coxOptions, report);
    }

    /** Returns this model with a column or an expression added to its linear predictor. */
    public Cox offset(String column) {
        return new Cox(options.withOffset(column), outcome, coxOptions, report);
    }

    /**
     * Returns this model with a fit for each group of some columns, in the order of their first rows. Null is a group. As a
     * step, it leads each table with the keys, and gives one row of nulls and a notice for a group that cannot be fitted.
     */
    public Cox by(String... columns) {
        return new Cox(options.withKeys(columns), outcome, coxOptions, report);
    }

    /** Returns this model with a baseline hazard for each group of some columns. Null is a stratum. */
    public Cox strata(String... columns) {
        return new Cox(options, outcome, coxOptions.withStrata(List.of(columns)), report);
    }

    /**
     * Returns this model with each row at risk only after a start, from a column or an expression. That allows late entry, and
     * terms that change from one row of a subject to the next.
     */
    public Cox start(String column) {
        return new Cox(options, outcome, coxOptions.withStart(column), report);
    }

    /** Returns this model with the sandwich errors of Lin and Wei. */
    public Cox robust() {
        return cluster(coxOptions.clusters().toArray(String[]::new));
    }

    /** Returns this model with sandwich errors that let the rows of each group of some columns depend on each other. */
    public Cox cluster(String... columns) {
        return new Cox(options, outcome, coxOptions.robust(List.of(columns)), report);
    }

    /**
     * Returns a step that fits this model, and gives the hazard of a row whose linear predictor is zero. It has a row for each
     * time with events, sorted: any strata, and then {@code time, cumulative_hazard, survival}. A duration is in seconds.
     */
    public Step baseline() {
        if (!options.keys().isEmpty()) {
            throw new PlanException(
                    "A baseline hazard is for one fit, not one for each group. Make the groups strata, and give each its own terms, as in ~ g:x.");
        }
        return new Baseline(this);
    }

    /** Returns this model with another level than 0.95 for its confidence intervals. */
    public Cox confidence(double level) {
        return new Cox(options.withConfidence(level), outcome, coxOptions, report);
    }

    /** Returns this model with NaN for its concordance, which saves a pass and a sort. */
    public Cox withoutConcordance() {
        return new Cox(options, outcome, coxOptions.withoutConcordance(), report);
    }

    /** Returns this model as a step that gives {@link CoxFit#summary}. */
    public Cox summary() {
        return new Cox(options, outcome, coxOptions, report.asSummary());
    }

    /** Returns this model as a step that also hands its result to a listener. */
    public Cox onFit(FitListener<CoxFit> listener) {
        return new Cox(options, outcome, coxOptions, report.to(listener));
    }

    /** Fits the model, or throws a {@link FitException} if the data do not determine it. */
    public CoxFit fit(Source table) {
        options.requireNoKeys();
        return Fitter.fit(table, input -> fitter(new EarlierSteps(table, input)));
    }

    /** Fits the model to each group of {@link #by}, and returns those that can be fitted by the values of their keys. */
    public Map<List<?>, CoxFit> fitEach(Source table) {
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
                ? report.stage(input, options.keys(), CoxFit.SUMMARY, () -> fitter(earlier), List::of)
                : report.stage(input, options.keys(), CoxFit.TABLE, () -> fitter(earlier), CoxFit::coefficients);
    }

    @Override
    public String describe() {
        return "cox " + options.describe() + ", " + outcome.describe() + coxOptions.describe();
    }

    private CoxFitter fitter(EarlierSteps earlier) {
        return new CoxFitter(options, outcome, coxOptions, earlier);
    }

    private record Baseline(Cox model) implements InputAwareStep {
        @Override
        public Stage plan(Schema input) {
            return plan(new EarlierSteps(null, input));
        }

        @Override
        public Step following(Pipeline rows) {
            return input -> plan(new EarlierSteps(rows, input));
        }

        private Stage plan(EarlierSteps earlier) {
            return ScanStage.of(
                    BaselineHazard.schema(model.fitter(earlier).columns()),
                    wanted -> model.fitter(earlier).reads(),
                    (rows, request) -> open(model.fitter(earlier), rows, request.run()));
        }

        private Dstream open(CoxFitter fitter, Dstream rows, Run run) {
            return BaselineHazard.open(
                    rows, fitter.columns(), hazard -> model.report.tell(fitter.fit(rows, run, hazard::estimate)), run);
        }

        @Override
        public String describe() {
            return model.describe() + ", baseline";
        }
    }
}

package io.dstream.stats.model;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cox.Concordance;
import io.dstream.stats.internal.cox.CoxColumns;
import io.dstream.stats.internal.cox.CoxLikelihood;
import io.dstream.stats.internal.cox.CoxOptions;
import io.dstream.stats.internal.cox.CoxRows;
import io.dstream.stats.internal.cox.ScoreResiduals;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.EmptyCells;
import io.dstream.stats.internal.fit.FittedRows;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.RegressionFitter;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.fit.StudentT;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import java.util.BitSet;
import java.util.function.BiConsumer;

/** One fit of a {@link Cox} model to an input with known columns. */
final class CoxFitter implements RegressionFitter<CoxFit> {
    private final EarlierSteps earlier;
    private final RegressionOptions options;
    private final SurvivalOutcome outcome;
    private final CoxOptions coxOptions;
    private final CoxColumns columns;
    private final CompleteCases complete;
    private final Covariates covariates;
    private final FittedRows training;

    CoxFitter(RegressionOptions options, SurvivalOutcome outcome, CoxOptions coxOptions, EarlierSteps earlier) {
        Schema schema = earlier.schema();
        this.earlier = earlier;
        this.options = options;
        this.outcome = outcome;
        this.coxOptions = coxOptions;
        this.columns = new CoxColumns(outcome, coxOptions, schema);
        this.complete = columns.complete();
        FittedRows part = FittedRows.after(earlier);
        ModelTerms terms = options.terms(schema, part.with(columns.reads()));
        if (terms.products().isEmpty()) {
            throw new PlanException("cox needs at least one term. For a curve with none, use survival.");
        }
        // The baseline hazard stands for the intercept, so a reference level is always left out.
        this.covariates = new Covariates(terms.withIntercept(), options, schema, complete);
        this.training = part.unlessNamedIn(columns.reads(), options.keys());
    }

    @Override
    public BitSet reads() {
        return training.with(columns.reads());
    }

    @Override
    public CoxFitter another() {
        return new CoxFitter(options, outcome, coxOptions, earlier);
    }

    CoxColumns columns() {
        return columns;
    }

    @Override
    public CoxFit fit(Dstream input, Run run) {
        return fit(input, run, (rows, estimates) -> {});
    }

    /** Also hands the sorted rows and the estimates to something that makes a pass of its own. */
    CoxFit fit(Dstream input, Run run, BiConsumer<CoxRows, double[]> lastPass) {
        DesignMatrix fullDesign;
        EmptyCells cells;
        DesignMatrix design;
        long events;
        double meanWeight;
        CoxRows sorted;
        try (RowCache unsorted = columns.cache(training.of(input), run)) {
            fullDesign = covariates.design(MemoryBudget.of(run));
            cells = EmptyCells.find(unsorted, covariates, fullDesign);
            design = fullDesign.without(cells.dropped()).withoutIntercept();
            if (design.size() == 0) {
                throw new FitException(FitException.Reason.COLLINEAR, "No term varies in the rows that are used.");
            }
            events = countEvents(unsorted);
            meanWeight = covariates.meanWeight(unsorted);
            sorted = new CoxRows(unsorted, columns, covariates, design, run);
        }
        try (CoxRows rows = sorted) {
            CoxLikelihood likelihood = new CoxLikelihood(rows, meanWeight, events);
            Basis plain = Basis.identity(design.size());
            double[] zeros = new double[design.size()];
            NewtonSolver.Optimum optimum = new NewtonSolver(likelihood, plain, zeros).solve();
            double[] errors = optimum.basis()
                    .standardErrors(
                            coxOptions.isRobust() ? ScoreResiduals.covariance(rows, optimum) : optimum.covariance());
            lastPass.accept(rows, optimum.estimates());
            if (!cells.dropped().isEmpty()) {
                run.notice(cells.notice(fullDesign));
            }
            BitSet dropped = cells.dropped().get(1, fullDesign.size());
            return new CoxFit(
                    Coefficient.of(
                            fullDesign.withoutIntercept().names(),
                            dropped,
                            optimum.estimates(),
                            errors,
                            StudentT.NORMAL,
                            options.confidence()),
                    complete.kept(),
                    complete.leftOut(),
                    events,
                    -optimum.sums().deviance() / 2,
                    -likelihood.nullDeviance() / 2,
                    coxOptions.hasConcordance() ? Concordance.of(rows, optimum) : Double.NaN,
                    new Predictor(
                                    "cox model " + options.formula(),
                                    design,
                                    optimum.estimates(),
                                    cells.constraints(),
                                    covariates.offset(),
                                    Link.IDENTITY)
                            .after(earlier, null));
        }
    }

    private long countEvents(RowCache cache) {
        int event = SurvivalOutcome.EVENT;
        long events = Math.round(cache.sum(event + 1, (strip, rows) -> VectorMath.sum(strip[event], rows)));
        if (events == 0) {
            throw new FitException(
                    FitException.Reason.TOO_FEW_ROWS, "There are no events to fit: every time is censored.");
        }
        return events;
    }
}

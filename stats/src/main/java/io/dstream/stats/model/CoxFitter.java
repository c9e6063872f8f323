package io.dstream.stats.model;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.CompleteCases;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.RegressionOptions;
import io.dstream.stats.internal.formula.Formula;
import io.dstream.stats.internal.formula.ModelTerms;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.internal.survival.CoxLikelihood;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import java.util.BitSet;

/** One fit of a {@link Cox} model to an input with known columns. */
final class CoxFitter implements Fitter<CoxFit> {
    private final Formula formula;
    private final double confidence;
    private final CompleteCases complete;
    private final Covariates covariates;

    CoxFitter(RegressionOptions options, SurvivalOutcome outcome, Schema schema) {
        this.formula = options.formula();
        this.confidence = options.confidence();
        this.complete = outcome.rows(schema);
        ModelTerms terms = options.terms(schema, complete.reads());
        if (terms.products().isEmpty()) {
            throw new PlanException("cox needs at least one term. For a curve with none, use survival.");
        }
        // The baseline hazard stands for the intercept, so a reference level is always left out.
        this.covariates = new Covariates(terms.withIntercept(), options, schema, complete);
    }

    @Override
    public BitSet reads() {
        return complete.reads();
    }

    @Override
    public CoxFit fit(Dstream input, Run run) {
        try (RowCache sorted = new RowCache(complete.size(), run)) {
            DesignMatrix design;
            try (RowCache unsorted = complete.cache(input, run)) {
                design = covariates.design(MemoryBudget.of(run)).withoutIntercept();
                CacheSort.descending(unsorted, sorted, run);
            }
            long events = Math.round(sorted.sum(
                    covariates.leadingColumns(),
                    (columns, rows) -> VectorMath.sum(columns[SurvivalOutcome.EVENT], rows)));
            if (events == 0) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS, "There are no events to fit: every time is censored.");
            }
            CoxLikelihood likelihood =
                    new CoxLikelihood(sorted, covariates, design, covariates.meanWeight(sorted), events);
            Basis plain = Basis.identity(design.size());
            double[] zeros = new double[design.size()];
            NewtonSolver.Optimum optimum = new NewtonSolver(likelihood, plain, zeros).solve();
            return new CoxFit(
                    Coefficient.of(design, optimum, confidence),
                    sorted.rows(),
                    complete.leftOut(),
                    events,
                    -optimum.sums().deviance() / 2,
                    -likelihood.at(plain, zeros).deviance() / 2,
                    new Predictor(
                            "cox model " + formula, design, optimum.estimates(), covariates.offset(), Link.IDENTITY));
        }
    }
}

package io.dstream.stats.model;

import io.dstream.Budget;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.stats.formula.Design;
import io.dstream.stats.formula.Formula;
import io.dstream.stats.formula.Terms;
import java.util.BitSet;

/** One fit of a {@link Cox} model to an input with known columns. */
final class CoxFitter implements Fitter<CoxFit> {
    private final Formula formula;
    private final CompleteRows complete;
    private final Covariates covariates;

    CoxFitter(RegressionOptions options, Outcome outcome, Schema schema) {
        this.formula = options.formula();
        this.complete = outcome.rows(schema);
        Terms terms = options.terms(schema, complete.reads());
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
            Design design;
            try (RowCache unsorted = complete.cache(input, run)) {
                design = covariates.design(Budget.of(run)).withoutIntercept();
                CacheSort.descending(unsorted, sorted, run);
            }
            long events = Math.round(sorted.sum(
                    covariates.leadingColumns(), (columns, rows) -> Vectors.sum(columns[Outcome.EVENT], rows)));
            if (events == 0) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS, "There are no events to fit: every time is censored.");
            }
            CoxLikelihood likelihood =
                    new CoxLikelihood(sorted, covariates, design, covariates.meanWeight(sorted), events);
            Basis plain = Basis.identity(design.size());
            double[] zeros = new double[design.size()];
            Newton.Optimum optimum = new Newton(likelihood, plain, zeros).solve();
            return new CoxFit(
                    Coefficient.of(design, optimum, 1, Double.POSITIVE_INFINITY),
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

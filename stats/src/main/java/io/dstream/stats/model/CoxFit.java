package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.stats.internal.fit.ResultTable;
import java.util.List;

/**
 * A fitted {@link Cox} model.
 *
 * @param coefficients one for each term, each the logarithm of a hazard ratio
 * @param rows how many were used
 * @param rowsLeftOut how many had a missing value
 * @param events how many of the rows used ended in an event
 * @param logLikelihood the partial log-likelihood
 * @param nullLogLikelihood the same with all coefficients zero
 * @param concordance Harrell's: how often a row with an event has a higher linear predictor than one still at risk
 * @param predictor the step that gives the linear predictor of new rows, which can be saved
 */
public record CoxFit(
        List<Coefficient> coefficients,
        long rows,
        long rowsLeftOut,
        long events,
        double logLikelihood,
        double nullLogLikelihood,
        double concordance,
        Predictor predictor) {

    static final ResultTable<Coefficient> TABLE = ResultTable.withIntervals(
            ResultTable.ofCoefficients().add("hazard_ratio", Type.FLOAT64, term -> Math.exp(term.estimate())));
    static final ResultTable<CoxFit> SUMMARY = new ResultTable<CoxFit>()
            .add("rows", Type.INT64, CoxFit::rows)
            .add("rows_left_out", Type.INT64, CoxFit::rowsLeftOut)
            .add("events", Type.INT64, CoxFit::events)
            .add("log_likelihood", Type.FLOAT64, CoxFit::logLikelihood)
            .add("null_log_likelihood", Type.FLOAT64, CoxFit::nullLogLikelihood)
            .add("aic", Type.FLOAT64, CoxFit::aic)
            .add("concordance", Type.FLOAT64, CoxFit::concordance);

    /** Returns Akaike's information criterion, from the partial likelihood. */
    public double aic() {
        return 2 * ((double) Coefficient.countEstimated(coefficients) - logLikelihood);
    }

    /** Returns the coefficient of a term such as {@code g[b]}. */
    public Coefficient coefficient(String term) {
        return Coefficient.find(coefficients, term);
    }

    /** Returns the coefficients as a table of {@code term, estimate, std_error, statistic, p_value, hazard_ratio, conf_low, conf_high}. */
    public DataFrame table() {
        return TABLE.table(coefficients);
    }

    /** Returns one row of {@code rows, rows_left_out, events, log_likelihood, null_log_likelihood, aic, concordance}. */
    public DataFrame summary() {
        return SUMMARY.table(List.of(this));
    }
}

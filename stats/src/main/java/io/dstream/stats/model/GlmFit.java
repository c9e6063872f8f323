package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.stats.internal.fit.ResultTable;
import java.util.List;

/**
 * A fitted {@link Glm}.
 *
 * @param family the distribution of the response
 * @param link the link
 * @param coefficients one for each column of the design
 * @param rows how many were used
 * @param rowsLeftOut how many had a missing value
 * @param deviance the residual deviance, which for least squares is the sum of the squared residuals
 * @param nullDeviance the deviance with only the offset and any intercept
 * @param dispersion Pearson's estimate, or 1 for the binomial, poisson and negative binomial families
 * @param pearsonDispersion Pearson's estimate whatever the family; well above 1, it shows that counts are overdispersed
 * @param logLikelihood the log-likelihood, or NaN for a quasi family
 * @param theta that of the negative binomial family, which is infinite if the counts are not overdispersed; otherwise NaN
 * @param clusters how many the errors allow for, or 0
 * @param isPenalized whether it is a ridge or a lasso
 * @param passes how many passes over the whole cache the estimates took
 * @param predictor the step that predicts for new rows, which can be saved
 */
public record GlmFit(
        Family family,
        Link link,
        List<Coefficient> coefficients,
        long rows,
        long rowsLeftOut,
        double deviance,
        double nullDeviance,
        double dispersion,
        double pearsonDispersion,
        double logLikelihood,
        double theta,
        long clusters,
        boolean isPenalized,
        int passes,
        Predictor predictor) {

    static final ResultTable<Coefficient> TABLE = ResultTable.withIntervals(ResultTable.ofCoefficients());
    static final ResultTable<GlmFit> SUMMARY = new ResultTable<GlmFit>()
            .add("rows", Type.INT64, GlmFit::rows)
            .add("rows_left_out", Type.INT64, GlmFit::rowsLeftOut)
            .add("residual_df", Type.INT64, GlmFit::residualDf)
            .add("deviance", Type.FLOAT64, GlmFit::deviance)
            .add("null_deviance", Type.FLOAT64, GlmFit::nullDeviance)
            .add("dispersion", Type.FLOAT64, GlmFit::dispersion)
            .add("pearson_dispersion", Type.FLOAT64, GlmFit::pearsonDispersion)
            .add("r_squared", Type.FLOAT64, GlmFit::rSquared)
            .add("adj_r_squared", Type.FLOAT64, GlmFit::adjustedRSquared)
            .add("log_likelihood", Type.FLOAT64, GlmFit::logLikelihood)
            .add("aic", Type.FLOAT64, GlmFit::aic)
            .add("theta", Type.FLOAT64, GlmFit::theta)
            .add("clusters", Type.INT64, GlmFit::clusters);

    /** Returns the coefficient of a term such as {@code (Intercept)} or {@code g[b]:x}. */
    public Coefficient coefficient(String term) {
        return Coefficient.find(coefficients, term);
    }

    /** Returns the residual degrees of freedom. */
    public long residualDf() {
        return Math.max(rows - rank(), 0);
    }

    /** Returns the share of the null deviance that the terms explain, which for least squares is the usual R². */
    public double rSquared() {
        return nullDeviance > 0 ? 1 - deviance / nullDeviance : Double.NaN;
    }

    /** Returns {@link #rSquared} adjusted for the number of terms, or NaN under a penalty. */
    public double adjustedRSquared() {
        long nullDf = rows - (coefficients.get(0).term().equals("(Intercept)") ? 1 : 0);
        return isPenalized || residualDf() == 0
                ? Double.NaN
                : 1 - (1 - rSquared()) * (double) nullDf / (double) residualDf();
    }

    /** Returns Akaike's criterion, which counts an estimated dispersion or theta. It is NaN for a quasi family or under a penalty. */
    public double aic() {
        long parameters = rank() + (family.estimatesDispersion() || family == Family.NEGATIVE_BINOMIAL ? 1 : 0);
        return isPenalized ? Double.NaN : 2 * ((double) parameters - logLikelihood);
    }

    private long rank() {
        return Coefficient.countEstimated(coefficients);
    }

    /** Returns the coefficients as a table of {@code term, estimate, std_error, statistic, p_value, conf_low, conf_high}. */
    public DataFrame table() {
        return TABLE.table(coefficients);
    }

    /** Returns one row with the numbers that describe the whole fit. */
    public DataFrame summary() {
        return SUMMARY.table(List.of(this));
    }
}

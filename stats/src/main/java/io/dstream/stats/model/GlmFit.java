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
 * @param dispersion Pearson's estimate, or 1 for the binomial and poisson families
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
        int passes,
        Predictor predictor) {

    static final ResultTable<Coefficient> TABLE = ResultTable.ofCoefficients();
    static final ResultTable<GlmFit> SUMMARY = new ResultTable<GlmFit>()
            .add("rows", Type.INT64, GlmFit::rows)
            .add("rows_left_out", Type.INT64, GlmFit::rowsLeftOut)
            .add("residual_df", Type.INT64, GlmFit::residualDf)
            .add("deviance", Type.FLOAT64, GlmFit::deviance)
            .add("null_deviance", Type.FLOAT64, GlmFit::nullDeviance)
            .add("dispersion", Type.FLOAT64, GlmFit::dispersion);

    /** Returns the coefficient of a term such as {@code (Intercept)} or {@code g[b]:x}. */
    public Coefficient coefficient(String term) {
        return Coefficient.find(coefficients, term);
    }

    /** Returns the residual degrees of freedom. */
    public long residualDf() {
        return rows - coefficients.size();
    }

    /** Returns the coefficients as a table of {@code term, estimate, std_error, statistic, p_value, conf_low, conf_high}. */
    public DataFrame table() {
        return TABLE.table(coefficients);
    }

    /** Returns one row of {@code rows, rows_left_out, residual_df, deviance, null_deviance, dispersion}. */
    public DataFrame summary() {
        return SUMMARY.table(List.of(this));
    }
}

package io.dstream.stats.internal.fit;

import io.dstream.stats.internal.linalg.Basis;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.MatrixFeatures_DDRM;

/** What {@link NewtonSolver} maximizes. */
public interface Likelihood {
    /**
     * The result of one pass.
     *
     * @param deviance minus twice the log-likelihood, up to a constant; not finite where the model is not defined
     * @param pearson the sum of the squared Pearson residuals, where there are any
     * @param score the gradient of the log-likelihood
     * @param information minus its Hessian, or the expectation of that
     * @param largest the greatest magnitude in each column
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Sums(double deviance, double pearson, double[] score, DMatrixRMaj information, double[] largest) {
        boolean isFinite() {
            return Double.isFinite(deviance) && !MatrixFeatures_DDRM.hasUncountable(information);
        }
    }

    /** Makes a pass at some coefficients of the columns of a basis. */
    Sums at(Basis basis, double[] coefficients);

    /** Returns the names of the terms. */
    List<String> terms();

    /** Returns a large change of the linear predictor. That is 1 on a logarithmic scale. */
    double predictorUnit();

    /** Returns the mean weight, by which the deviance is scaled. */
    double meanWeight();

    /** Returns the fall in deviance below which steps that do not shrink are heading for infinity. It is above the rounding. */
    double vanishingGain();

    /** Tells whether the log-likelihood is a quadratic, whose maximum one step reaches but for rounding. */
    boolean isQuadratic();
}

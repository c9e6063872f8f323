package io.dstream.stats.internal.glm;

import io.dstream.stats.model.Link;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;

/** Converts between means and linear predictors. */
public final class LinkFunctions {
    private LinkFunctions() {}

    /** Returns the linear predictor of a mean. */
    public static double predictor(Link link, double mean) {
        return switch (link) {
            case IDENTITY -> mean;
            case LOGIT -> Math.log(mean / (1 - mean));
            case LOG -> Math.log(mean);
            case INVERSE -> 1 / mean;
            case PROBIT -> -Math.sqrt(2) * InverseErfc.value(2 * mean);
            case CLOGLOG -> Math.log(-Math.log1p(-mean));
        };
    }

    /** Replaces linear predictors by their means. */
    public static void toMeans(Link link, double[] values, int rows) {
        switch (link) {
            case IDENTITY -> {}
            case LOGIT -> {
                for (int row = 0; row < rows; row++) {
                    values[row] = 1 / (1 + Math.exp(-values[row]));
                }
            }
            case PROBIT -> {
                for (int row = 0; row < rows; row++) {
                    values[row] = Erfc.value(-values[row] / Math.sqrt(2)) / 2;
                }
            }
            case CLOGLOG -> {
                for (int row = 0; row < rows; row++) {
                    values[row] = -Math.expm1(-Math.exp(values[row]));
                }
            }
            case LOG -> {
                for (int row = 0; row < rows; row++) {
                    values[row] = Math.exp(values[row]);
                }
            }
            case INVERSE -> {
                for (int row = 0; row < rows; row++) {
                    values[row] = 1 / values[row];
                }
            }
        }
    }
}

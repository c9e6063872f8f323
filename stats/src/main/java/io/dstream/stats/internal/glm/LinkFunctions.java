package io.dstream.stats.internal.glm;

import io.dstream.stats.model.Link;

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

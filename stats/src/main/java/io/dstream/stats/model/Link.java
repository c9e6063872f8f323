package io.dstream.stats.model;

import java.util.Locale;

/** The function of the mean that the terms of a {@link Glm} add up to. */
public enum Link {
    /** The mean itself. */
    IDENTITY,
    /** The logarithm of the odds. */
    LOGIT,
    /** The logarithm. */
    LOG,
    /** The reciprocal. */
    INVERSE;

    /** Returns the link with a name such as {@code log}, in any letter case. */
    public static Link parse(String name) {
        return EnumNames.parse("link", name, values());
    }

    public double predictor(double mean) {
        return switch (this) {
            case IDENTITY -> mean;
            case LOGIT -> Math.log(mean / (1 - mean));
            case LOG -> Math.log(mean);
            case INVERSE -> 1 / mean;
        };
    }

    /** Replaces linear predictors by their means. */
    void toMeans(double[] values, int rows) {
        switch (this) {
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

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package io.dstream.stats.internal.fit;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * The distribution of an estimate divided by its standard error.
 *
 * @param freedom its degrees of freedom, which are infinite for the normal distribution
 */
public record StudentT(double freedom) {
    public static final StudentT NORMAL = new StudentT(Double.POSITIVE_INFINITY);

    /** Returns the chance of a greater magnitude, or NaN for NaN. */
    public double pValue(double statistic) {
        if (Double.isNaN(statistic)) {
            return Double.NaN;
        }
        if (Double.isInfinite(freedom)) {
            return Erfc.value(Math.abs(statistic) / Math.sqrt(2));
        }
        double square = statistic * statistic;
        // Of the two equal forms, this takes the one whose argument is not rounded toward 1.
        return square < freedom
                ? RegularizedBeta.complement(square / (freedom + square), 0.5, freedom / 2)
                : RegularizedBeta.value(freedom / (freedom + square), freedom / 2, 0.5);
    }

    /** Returns the magnitude that the statistic stays within by a given chance. */
    public double criticalValue(double confidence) {
        double value = Math.sqrt(2) * InverseErf.value(confidence);
        // The tail is convex and heavier than the normal one, so Newton's method rises to the root from that one's.
        for (double step = Double.isInfinite(freedom) ? 0 : value; step > 1e-9 * value; value += step) {
            step = (pValue(value) - (1 - confidence)) / (2 * density(value));
        }
        return value;
    }

    private double density(double value) {
        return Math.exp(-(freedom + 1) / 2 * Math.log1p(value * value / freedom) - LogBeta.value(0.5, freedom / 2))
                / Math.sqrt(freedom);
    }
}

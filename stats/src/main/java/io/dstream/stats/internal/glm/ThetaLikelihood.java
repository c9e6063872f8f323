package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.NewtonSolver;
import java.util.function.DoubleBinaryOperator;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Trigamma;

/**
 * The negative binomial likelihood as a function of theta alone, at the means of a fit.
 *
 * @param rows the counts
 * @param design the terms
 * @param fit their coefficients
 */
record ThetaLikelihood(GlmRows rows, DesignMatrix design, NewtonSolver.Optimum fit) {
    /** Returns the estimate by moments. It is infinite just where the likelihood falls on leaving the poisson limit. */
    double byMoments() {
        double[] sums = sums((count, mean) -> (count - mean) * (count - mean) - count, (count, mean) -> mean * mean);
        return sums[0] > 0 ? sums[1] / sums[0] : Double.POSITIVE_INFINITY;
    }

    /** Returns Newton's step in the logarithm of theta, or an infinite one uphill where the likelihood is not concave. */
    double step(double theta) {
        double digamma = Digamma.value(theta);
        double trigamma = Trigamma.value(theta);
        CountFunction first =
                CountFunction.of(count -> Digamma.value(theta + count) - digamma, count -> 1 / (theta + count));
        CountFunction second = CountFunction.of(
                count -> trigamma - Trigamma.value(theta + count), count -> 1 / ((theta + count) * (theta + count)));
        double[] sums = sums(
                (count, mean) -> first.at(count) - Math.log1p(mean / theta) + (mean - count) / (theta + mean),
                (count, mean) -> second.at(count) - (mean / theta + (count - mean) / (theta + mean)) / (theta + mean));
        double slope = sums[0];
        double information = theta * sums[1] - slope;
        return information > 0 ? slope / information : Math.copySign(Double.POSITIVE_INFINITY, slope);
    }

    /** Returns the weighted totals of two functions of each count and its mean. */
    private double[] sums(DoubleBinaryOperator one, DoubleBinaryOperator other) {
        int size = design.size();
        class Block implements RowCache.Job {
            final GlmStrip strip =
                    new GlmStrip(rows, design, fit.basis(), fit.coefficients(), new double[size][RowCache.STRIP_ROWS]);
            double ofOne;
            double ofOther;

            @Override
            public void add(double[][] cached, int count) {
                strip.load(cached, count);
                for (int row = 0; row < count; row++) {
                    double mean = Math.exp(strip.predictors[row]);
                    ofOne += strip.weights[row] * one.applyAsDouble(strip.responses[row], mean);
                    ofOther += strip.weights[row] * other.applyAsDouble(strip.responses[row], mean);
                }
            }
        }
        double[] totals = new double[2];
        rows.cache()
                .fold(
                        rows.cache().columns(),
                        1,
                        (long) Double.BYTES * size * RowCache.STRIP_ROWS,
                        Block::new,
                        block -> {
                            totals[0] += block.ofOne;
                            totals[1] += block.ofOther;
                            block.ofOne = 0;
                            block.ofOther = 0;
                        });
        return totals;
    }
}

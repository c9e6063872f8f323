package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Link;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cached rows of a generalized linear model.
 *
 * @param cache the response in its first column, and then the covariates
 * @param covariates where the other columns are
 * @param responseLevels those of a response that is text
 * @param family the distribution of the response
 * @param link the link
 * @param theta that of the negative binomial, which is poisson while this is infinite
 */
public record GlmRows(
        RowCache cache,
        Covariates covariates,
        @Nullable CachedLevels responseLevels,
        Family family,
        Link link,
        double theta) {
    /**
     * What a fit takes its scale from.
     *
     * @param response the weighted mean of the response
     * @param weight the mean weight
     */
    public record Means(double response, double weight) {}

    GlmRows withTheta(double other) {
        return new GlmRows(cache, covariates, responseLevels, family, link, other);
    }

    /** Tells whether Newton's steps go by the observed information, and it is not the expected one. */
    boolean hasTwoInformations() {
        return link == Link.PROBIT || link == Link.CLOGLOG || Double.isFinite(theta);
    }

    /** Returns the total of a function of each response and its weight, reading only the leading columns. */
    public double sum(DoubleBinaryOperator ofResponseAndWeight) {
        return cache.sum(covariates.leadingColumns(), (columns, rows) -> {
            double[] responses = responses(columns, rows);
            double[] weights = covariates.weights(columns);
            double sum = 0;
            for (int row = 0, count = rows; row < count; row++) {
                sum += ofResponseAndWeight.applyAsDouble(responses[row], weights[row]);
            }
            return sum;
        });
    }

    /** Returns the responses in a strip. Call it once for each. */
    double[] responses(double[][] columns, int rows) {
        if (responseLevels != null) {
            responseLevels.renumber(columns, rows);
        }
        return columns[0];
    }

    /** Finds the means, reading only the leading columns. */
    public Means means() {
        double total = sum((response, weight) -> response * weight);
        double weight = covariates.meanWeight(cache);
        return new Means(total / (double) cache.rows() / weight, weight);
    }
}

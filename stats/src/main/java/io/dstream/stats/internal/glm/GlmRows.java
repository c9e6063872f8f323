package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Link;
import org.jspecify.annotations.Nullable;

/**
 * The cached rows of a generalized linear model.
 *
 * @param cache the response in its first column, and then the covariates
 * @param covariates where the other columns are
 * @param responseLevels those of a response that is text
 * @param family the distribution of the response
 * @param link the link
 */
public record GlmRows(
        RowCache cache, Covariates covariates, @Nullable CachedLevels responseLevels, Family family, Link link) {
    /**
     * What a fit takes its scale from.
     *
     * @param response the weighted mean of the response
     * @param weight the mean weight
     */
    public record Means(double response, double weight) {}

    /** Returns the responses in a strip. Call it once for each. */
    double[] responses(double[][] columns, int rows) {
        if (responseLevels != null) {
            responseLevels.renumber(columns, rows);
        }
        return columns[0];
    }

    /** Finds the means, reading only the leading columns. */
    public Means means() {
        double total = cache.sum(covariates.leadingColumns(), (columns, rows) -> {
            double[] responses = responses(columns, rows);
            VectorMath.multiply(responses, covariates.weights(columns), rows);
            return VectorMath.sum(responses, rows);
        });
        double weight = covariates.meanWeight(cache);
        return new Means(total / (double) cache.rows() / weight, weight);
    }
}

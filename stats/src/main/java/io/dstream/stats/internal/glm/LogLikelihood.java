package io.dstream.stats.internal.glm;

import org.apache.commons.numbers.gamma.LogGamma;

/** Adds to a deviance what depends only on the responses. The dispersion is estimated as R's {@code logLik} does. */
public final class LogLikelihood {
    private static final CountFunction LOG_FACTORIAL =
            CountFunction.of(count -> LogGamma.value(count + 1), count -> Math.log(count + 1));

    private LogLikelihood() {}

    /** Returns the log-likelihood of a fit, or NaN for a quasi family, which has none. */
    public static double of(GlmRows rows, double totalWeight, double deviance) {
        return switch (rows.family()) {
            case GAUSSIAN -> gaussian(rows, deviance);
            case GAMMA -> gamma(rows, totalWeight, deviance);
            case BINOMIAL -> rows.sum(LogLikelihood::saturatedBinomial) - deviance / 2;
            case POISSON, NEGATIVE_BINOMIAL -> saturatedCounts(rows) - deviance / 2;
            case QUASIBINOMIAL, QUASIPOISSON -> Double.NaN;
        };
    }

    private static double gaussian(GlmRows rows, double deviance) {
        double count = (double) rows.cache().rows();
        double ofWeights = rows.sum((response, weight) -> weight == 1 ? 0 : Math.log(weight));
        return (ofWeights - count * (Math.log(2 * Math.PI * deviance / count) + 1)) / 2;
    }

    private static double gamma(GlmRows rows, double totalWeight, double deviance) {
        double shape = totalWeight / deviance;
        return totalWeight * (shape * Math.log(shape) - shape - LogGamma.value(shape) - 0.5)
                - rows.sum((response, weight) -> weight * Math.log(response));
    }

    private static double saturatedBinomial(double share, double trials) {
        if (share == 0 || share == 1) {
            return 0;
        }
        double successes = share * trials;
        double failures = trials - successes;
        return LOG_FACTORIAL.at(trials)
                - LOG_FACTORIAL.at(successes)
                - LOG_FACTORIAL.at(failures)
                + successes * Math.log(share)
                + failures * Math.log1p(-share);
    }

    private static double saturatedCounts(GlmRows rows) {
        double theta = rows.theta();
        if (Double.isInfinite(theta)) {
            return rows.sum((count, weight) ->
                    count == 0 ? 0 : weight * (count * Math.log(count) - count - LOG_FACTORIAL.at(count)));
        }
        CountFunction logRising = CountFunction.of(
                count -> LogGamma.value(theta + count) - LogGamma.value(theta), count -> Math.log(theta + count));
        return rows.sum((count, weight) -> count == 0
                ? 0
                : weight
                        * (logRising.at(count)
                                - LOG_FACTORIAL.at(count)
                                + count * Math.log(count / (theta + count))
                                - theta * Math.log1p(count / theta)));
    }
}

package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.model.Link;
import org.apache.commons.numbers.gamma.Erfcx;

/**
 * For each row of a strip, the root of its weight in a least-squares step, and its working residual times that root.
 * There is a loop for each family, so that none decides anything per row.
 */
final class WorkingResiduals {
    /** Keeps a weight from becoming zero, which would lose the pull of a row that is predicted badly. */
    private static final double TINY = 1e-200;

    /** The logarithm beyond which the square of a hazard would leave the range of doubles. */
    private static final double LARGEST_LOG = 300;

    private static final double NORMAL_PEAK = 1 / Math.sqrt(2 * Math.PI);

    final double[] roots = new double[RowCache.STRIP_ROWS];
    final double[] residuals;

    private final GlmRows model;
    private final boolean isObserved;

    /** The weights are the observed information or else the expected one, under which the residuals are Pearson's. */
    WorkingResiduals(GlmRows model, boolean isObserved, double[] residuals) {
        this.model = model;
        this.isObserved = isObserved;
        this.residuals = residuals;
    }

    /** Computes the first rows of a strip, and returns their deviance. */
    double compute(GlmStrip strip, int rows) {
        double[] responses = strip.responses;
        double[] weights = strip.weights;
        double[] predictors = strip.predictors;
        return switch (model.family()) {
            case GAUSSIAN -> gaussian(responses, weights, predictors, rows);
            case BINOMIAL, QUASIBINOMIAL ->
                2 * saturatedBinomial(responses, weights, rows)
                        + switch (model.link()) {
                            case PROBIT -> probit(responses, weights, predictors, rows);
                            case CLOGLOG -> cloglog(responses, weights, predictors, rows);
                            default -> logit(responses, weights, predictors, rows);
                        };
            case POISSON, QUASIPOISSON, NEGATIVE_BINOMIAL ->
                Double.isFinite(model.theta())
                        ? negativeBinomial(model.theta(), responses, weights, predictors, rows)
                        : poisson(responses, weights, predictors, rows);
            case GAMMA -> gamma(model.link() == Link.LOG, responses, weights, predictors, rows);
        };
    }

    /** Takes the slope of a row's log-likelihood in its predictor, and the two kinds of information, before its weight. */
    private void set(int row, double weight, double slope, double observed, double expected) {
        roots[row] = Math.sqrt(weight * ((isObserved ? Math.max(observed, 0) : expected) + TINY));
        residuals[row] = weight * slope / roots[row];
    }

    private double gaussian(double[] responses, double[] weights, double[] predictors, int rows) {
        double deviance = 0;
        for (int row = 0; row < rows; row++) {
            roots[row] = Math.sqrt(weights[row]);
            residuals[row] = roots[row] * (responses[row] - predictors[row]);
            deviance += residuals[row] * residuals[row];
        }
        return deviance;
    }

    /**
     * It works with the chance of the less likely outcome, which stays accurate however small. The sign of the predictor
     * and the response are too random to branch on, so they enter as factors. Rows of weight 1 share one logarithm: a strip's
     * product of numbers from 1 to 2 cannot overflow.
     */
    private double logit(double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        double product = 1;
        for (int row = 0; row < rows; row++) {
            double distance = Math.abs(predictors[row]);
            double side = Math.copySign(1, predictors[row]);
            double odds = Math.exp(-distance);
            double likely = 1 / (1 + odds);
            double unlikely = odds * likely;
            double surprise = (0.5 + 0.5 * side) - side * responses[row];
            roots[row] = Math.sqrt(weights[row] * (likely * unlikely + TINY));
            residuals[row] = weights[row] * side * (unlikely - surprise) / roots[row];
            half += weights[row] * surprise * distance;
            if (weights[row] == 1) {
                product *= 1 + odds;
            } else {
                half += weights[row] * Math.log(1 + odds);
            }
        }
        return 2 * (half + Math.log(product));
    }

    /** It works as {@link #logit} does. The scaled error function keeps the far tail from vanishing. */
    private double probit(double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double distance = Math.abs(predictors[row]);
            double side = Math.copySign(1, predictors[row]);
            double surprise = (0.5 + 0.5 * side) - side * responses[row];
            double exponent = distance * distance / 2;
            double bell = Math.exp(-exponent);
            double scaledTail = Erfcx.value(distance / Math.sqrt(2)) / 2;
            double likely = 1 - scaledTail * bell;
            // The density over the chance of each outcome.
            double ofLikely = NORMAL_PEAK * bell / likely;
            double ofUnlikely = NORMAL_PEAK / scaledTail;
            set(
                    row,
                    weights[row],
                    side * ((1 - surprise) * ofLikely - surprise * ofUnlikely),
                    (1 - surprise) * ofLikely * (ofLikely + distance) + surprise * ofUnlikely * (ofUnlikely - distance),
                    ofLikely * ofUnlikely);
            half += weights[row] * (surprise * (exponent - Math.log(scaledTail)) - (1 - surprise) * Math.log(likely));
        }
        return 2 * half;
    }

    private double cloglog(double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double share = responses[row];
            double bounded = Math.max(predictors[row], -LARGEST_LOG);
            double hazard = Math.exp(Math.min(bounded, LARGEST_LOG));
            double chance = -Math.expm1(-hazard);
            double ofSuccess = hazard * Math.exp(-hazard) / chance;
            set(
                    row,
                    weights[row],
                    share * ofSuccess - (1 - share) * hazard,
                    share * ofSuccess * (ofSuccess + hazard - 1) + (1 - share) * hazard,
                    ofSuccess * hazard);
            half += weights[row] * ((1 - share) * hazard - share * (Math.log(chance) + (predictors[row] - bounded)));
        }
        return 2 * half;
    }

    private static double saturatedBinomial(double[] shares, double[] weights, int rows) {
        double sum = 0;
        for (int row = 0; row < rows; row++) {
            double share = shares[row];
            if (share * (1 - share) > 0) {
                sum += weights[row] * (share * Math.log(share) + (1 - share) * Math.log(1 - share));
            }
        }
        return sum;
    }

    private double poisson(double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double count = responses[row];
            double mean = Math.exp(predictors[row]);
            roots[row] = Math.sqrt(weights[row] * (mean + TINY));
            residuals[row] = weights[row] * (count - mean) / roots[row];
            half += weights[row] * (count * (Math.log(count + TINY) - predictors[row]) - (count - mean));
        }
        return 2 * half;
    }

    private double negativeBinomial(double theta, double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double count = responses[row];
            double mean = Math.exp(predictors[row]);
            double damping = theta / (theta + mean);
            double excess = (count - mean) / (theta + mean);
            set(row, weights[row], theta * excess, damping * mean * (1 + excess), damping * mean);
            half += weights[row]
                    * (count * (Math.log(count + TINY) - predictors[row]) - (count + theta) * Math.log1p(excess));
        }
        return 2 * half;
    }

    /** Under the inverse link, a predictor that is not positive makes the deviance NaN or infinite. */
    private double gamma(boolean isLog, double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double ratio = responses[row] * (isLog ? Math.exp(-predictors[row]) : predictors[row]);
            double root = Math.sqrt(weights[row]);
            roots[row] = isLog ? root : root / predictors[row];
            residuals[row] = root * (isLog ? ratio - 1 : 1 - ratio);
            half += weights[row] * (ratio - 1 - Math.log(ratio));
        }
        return 2 * half;
    }
}

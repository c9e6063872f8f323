package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Link;

/**
 * For each row of a strip, the root of its weight in a least-squares step, and its working residual times that root.
 * There is a loop for each family, so that none decides anything per row.
 */
final class WorkingResiduals {
    /** Keeps a weight from becoming zero, which would lose the pull of a row that is predicted badly. */
    private static final double TINY = 1e-200;

    final double[] roots = new double[RowCache.STRIP_ROWS];
    final double[] residuals;

    WorkingResiduals(double[] residuals) {
        this.residuals = residuals;
    }

    /** Computes the rows from their responses, prior weights and linear predictors, and returns their deviance. */
    double compute(Family family, Link link, double[] responses, double[] weights, double[] predictors, int rows) {
        return switch (family) {
            case GAUSSIAN -> gaussian(responses, weights, predictors, rows);
            case BINOMIAL -> binomial(responses, weights, predictors, rows);
            case POISSON -> poisson(responses, weights, predictors, rows);
            case GAMMA -> gamma(link == Link.LOG, responses, weights, predictors, rows);
        };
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
     * and the response are too random to branch on, so they enter as factors.
     */
    private double binomial(double[] responses, double[] weights, double[] predictors, int rows) {
        double half = 0;
        for (int row = 0; row < rows; row++) {
            double distance = Math.abs(predictors[row]);
            double side = Math.copySign(1, predictors[row]);
            double odds = Math.exp(-distance);
            double likely = 1 / (1 + odds);
            double unlikely = odds * likely;
            double surprise = (0.5 + 0.5 * side) - side * responses[row];
            roots[row] = Math.sqrt(weights[row] * (likely * unlikely + TINY));
            residuals[row] = weights[row] * side * (unlikely - surprise) / roots[row];
            half += weights[row] * (Math.log(1 + odds) + surprise * distance);
        }
        return 2 * (half + saturatedBinomial(responses, weights, rows));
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

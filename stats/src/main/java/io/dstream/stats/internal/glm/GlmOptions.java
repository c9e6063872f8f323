package io.dstream.stats.internal.glm;

import io.dstream.PlanException;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Link;
import java.io.Serializable;
import java.util.List;

/**
 * What a generalized linear model has beyond the options of any regression.
 *
 * @param family the distribution of the response
 * @param link the link
 * @param isRobust whether the errors are a sandwich's
 * @param clusters the columns within whose groups rows may be correlated, if any
 * @param ridge the penalty on the squares of the standardized estimates
 * @param lasso the penalty on their magnitudes
 */
public record GlmOptions(Family family, Link link, boolean isRobust, List<String> clusters, double ridge, double lasso)
        implements Serializable {
    public GlmOptions {
        if (!(ridge >= 0 && lasso >= 0 && Double.isFinite(ridge + lasso))) {
            throw new PlanException("A penalty must be finite and not negative.");
        }
        if (isRobust && ridge + lasso > 0) {
            throw new PlanException("A penalized fit has no standard errors, so they cannot be robust or clustered.");
        }
    }

    public GlmOptions withLink(Link other) {
        return new GlmOptions(family, other, isRobust, clusters, ridge, lasso);
    }

    public GlmOptions withRobustErrors(List<String> clusteredBy) {
        return new GlmOptions(family, link, true, clusteredBy, ridge, lasso);
    }

    public GlmOptions withPenalties(double ofSquares, double ofMagnitudes) {
        return new GlmOptions(family, link, isRobust, clusters, ofSquares, ofMagnitudes);
    }

    public boolean isPenalized() {
        return ridge + lasso > 0;
    }

    public String describe() {
        return family + " with the " + link + " link"
                + (!clusters.isEmpty() ? ", cluster " + String.join(", ", clusters) : isRobust ? ", robust" : "")
                + (ridge > 0 ? ", ridge " + ridge : "")
                + (lasso > 0 ? ", lasso " + lasso : "");
    }
}

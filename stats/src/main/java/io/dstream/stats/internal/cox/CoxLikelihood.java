package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.linalg.Basis;
import java.util.List;

/**
 * The partial likelihood of a Cox model.
 *
 * @param rows the sorted rows
 * @param meanWeight the mean weight
 * @param events how many rows have one
 */
public record CoxLikelihood(CoxRows rows, double meanWeight, long events) implements Likelihood {
    @Override
    public Sums at(Basis basis, double[] coefficients) {
        EfronSums sums = new EfronSums(rows);
        return sums.finish(rows.visit(basis, coefficients, sums));
    }

    @Override
    public List<String> terms() {
        return rows.design.names();
    }

    @Override
    public double predictorUnit() {
        return 1;
    }

    /** Each event adds its distance from a mean to the score, and with it that mean's rounding. */
    @Override
    public double vanishingGain() {
        return 1e-11 * meanWeight * (double) events;
    }

    @Override
    public boolean isQuadratic() {
        return false;
    }
}

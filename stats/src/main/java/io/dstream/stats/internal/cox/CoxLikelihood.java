package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.List;

/** The partial likelihood of a Cox model. */
public final class CoxLikelihood implements Likelihood {
    private final CoxRows rows;
    private final double meanWeight;
    private final long events;
    private double nullDeviance = Double.NaN;

    public CoxLikelihood(CoxRows rows, double meanWeight, long events) {
        this.rows = rows;
        this.meanWeight = meanWeight;
        this.events = events;
    }

    @Override
    public Sums at(Basis basis, double[] coefficients) {
        EfronSums pass = new EfronSums(rows);
        Sums sums = pass.finish(rows.visit(basis, coefficients, pass));
        if (VectorMath.largest(coefficients, coefficients.length, 0) == 0) {
            nullDeviance = sums.deviance();
        }
        return sums;
    }

    /** Returns the deviance with all coefficients zero, once a solver has started there. */
    public double nullDeviance() {
        return nullDeviance;
    }

    @Override
    public double meanWeight() {
        return meanWeight;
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

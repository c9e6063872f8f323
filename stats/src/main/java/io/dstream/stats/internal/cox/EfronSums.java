package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;

/** Cox's partial likelihood with Efron's ties, and its derivatives. */
final class EfronSums extends EfronHazard {
    private final double[] tiedSums;
    private final double[] score;
    private final double[][] information;
    private double tiedPredictors;
    private double logLikelihood;

    EfronSums(CoxRows rows) {
        super(rows);
        tiedSums = new double[rows.design.size()];
        score = new double[tiedSums.length];
        information = RiskSet.triangle(tiedSums.length);
    }

    @Override
    public void add(CoxRow row) {
        super.add(row);
        if (row.kind == CoxRow.EVENT) {
            tiedPredictors += row.weight * row.predictor;
            VectorMath.addMultiple(tiedSums, row.weight, row.terms, tiedSums.length);
        }
    }

    @Override
    void atEvents(RiskBand risks) {
        logLikelihood += tiedPredictors - tiedWeight * risks.reference - logRisks;
        double[] distance = risks.survivors.distanceTo(risks.tied.mean);
        VectorMath.addMultiple(tiedSums, -tiedWeight, risks.tied.mean, score.length);
        VectorMath.addMultiple(score, 1, tiedSums, score.length);
        VectorMath.addMultiple(score, ofSurvivors * risks.survivors.risk, distance, score.length);
        risks.survivors.addScatterTo(information, ofSurvivors);
        risks.tied.addScatterTo(information, ofTied);
        RiskSet.addProducts(information, ofTiedByShare * risks.tied.risk, distance);
        Arrays.fill(tiedSums, 0);
        tiedPredictors = 0;
    }

    Likelihood.Sums finish(double[] largest) {
        return new Likelihood.Sums(-2 * logLikelihood, Double.NaN, score, RiskSet.square(information), largest);
    }
}

package io.dstream.stats.internal.survival;

import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** Cox's partial likelihood with Efron's ties, summed over rows that come latest first, so that the risk set only grows. */
final class EfronSums {
    /** Keeps a risk from vanishing, so that every set with a row has a mean. */
    private static final double LEAST_RISK = 1e-200;

    /** How far a linear predictor may exceed the one that risks are relative to. */
    private static final double MAX_EXCESS = 50;

    private final RiskSet survivors;
    private final RiskSet tied;
    private final double[] tiedSums;
    private final double[] score;
    private final double[][] information;
    private double time = Double.NaN;
    private double baseline = Double.NEGATIVE_INFINITY;
    private long ties;
    private double tiedWeight;
    private double tiedPredictors;
    private double logLikelihood;

    EfronSums(int size) {
        survivors = new RiskSet(size);
        tied = new RiskSet(size);
        tiedSums = new double[size];
        score = new double[size];
        information = RiskSet.triangle(size);
    }

    void add(double itsTime, boolean isEvent, double weight, double predictor, double[] terms) {
        if (itsTime != time) {
            endTime();
            time = itsTime;
        }
        if (predictor > baseline + MAX_EXCESS) {
            double factor = Math.exp(baseline - predictor);
            survivors.scale(factor);
            tied.scale(factor);
            baseline = predictor;
        }
        double risk = weight * (Math.exp(predictor - baseline) + LEAST_RISK);
        (isEvent ? tied : survivors).add(terms, risk);
        if (isEvent) {
            ties++;
            tiedWeight += weight;
            tiedPredictors += weight * predictor;
            VectorMath.addMultiple(tiedSums, weight, terms, terms.length);
        }
    }

    /** Each of the tied events meets the survivors and a falling share of all that are tied. */
    private void endTime() {
        if (ties == 0) {
            return;
        }
        double weight = tiedWeight / (double) ties;
        double ofSurvivors = 0;
        double ofTied = 0;
        double ofDistance = 0;
        for (long left = ties; left > 0; left--) {
            double share = (double) left / (double) ties;
            double risk = survivors.risk + share * tied.risk;
            logLikelihood -= weight * Math.log(risk);
            ofSurvivors += weight / risk;
            ofTied += weight * share / risk;
            ofDistance += weight * (survivors.risk / risk) * (share * tied.risk / risk);
        }
        logLikelihood += tiedPredictors - tiedWeight * baseline;
        double[] distance = survivors.distanceTo(tied.mean);
        VectorMath.addMultiple(tiedSums, -tiedWeight, tied.mean, score.length);
        VectorMath.addMultiple(score, 1, tiedSums, score.length);
        VectorMath.addMultiple(score, ofSurvivors * survivors.risk, distance, score.length);
        survivors.addScatterTo(information, ofSurvivors);
        tied.addScatterTo(information, ofTied);
        RiskSet.addProducts(information, ofDistance, distance);
        tied.moveTo(survivors);
        Arrays.fill(tiedSums, 0);
        ties = 0;
        tiedWeight = 0;
        tiedPredictors = 0;
    }

    Likelihood.Sums finish(double[] largest) {
        endTime();
        DMatrixRMaj square = new DMatrixRMaj(score.length, score.length);
        for (int row = 0; row < score.length; row++) {
            for (int column = 0; column < score.length; column++) {
                square.set(row, column, information[Math.max(row, column)][Math.min(row, column)]);
            }
        }
        return new Likelihood.Sums(-2 * logLikelihood, Double.NaN, score, square, largest);
    }
}

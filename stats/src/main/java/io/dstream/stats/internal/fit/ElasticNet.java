package io.dstream.stats.internal.fit;

import io.dstream.internal.exec.RunContext;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.FitException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Maximizes a likelihood less a ridge and a lasso penalty, by the proximal Newton method: each pass gives a quadratic, whose
 * penalized maximum is then found in memory.
 */
public final class ElasticNet {
    private static final int SWEEPS_IN_ROUND = 10;
    private static final int MAX_ROUNDS = 1000;

    /** The share of the terms' sum of squares below which a change of one of them is none. */
    private static final double SETTLED = 1e-24;

    private final double[] ridges;
    private final double[] lassos;

    /** Takes the penalties in units of the log-likelihood, and the standard deviations of the terms. */
    public ElasticNet(double ridge, double lasso, double[] deviations) {
        this.ridges = Arrays.stream(deviations).map(unit -> ridge * unit * unit).toArray();
        this.lassos = Arrays.stream(deviations).map(unit -> lasso * unit).toArray();
    }

    /** Returns the maximum, whose covariance is all NaN. The basis may only center the terms. */
    public NewtonSolver.Optimum solve(Likelihood likelihood, Basis basis, double[] start) {
        int size = start.length;
        double[] before = start;
        double[] at = start.clone();
        double lossBefore = Double.POSITIVE_INFINITY;
        boolean hasConverged = false;
        for (int passes = 1; passes <= NewtonSolver.MAX_PASSES; passes++) {
            Likelihood.Sums sums = likelihood.at(basis, at);
            if (hasConverged) {
                DMatrixRMaj unknown = new DMatrixRMaj(size, size);
                unknown.fill(Double.NaN);
                return new NewtonSolver.Optimum(basis, at, unknown, sums, passes);
            }
            double loss = sums.deviance() / 2 + penalty(at);
            double rounding = NewtonSolver.ROUNDING_OF_DEVIANCE * (Math.abs(lossBefore) + likelihood.meanWeight());
            if (!sums.isFinite() || (!likelihood.isQuadratic() && loss > lossBefore + rounding)) {
                for (int term = 0; term < size; term++) {
                    at[term] = (at[term] + before[term]) / 2;
                }
                continue;
            }
            before = at.clone();
            lossBefore = loss;
            boolean isSettled = new Quadratic(sums, at).maximize();
            double[] step = at.clone();
            VectorMath.addMultiple(step, -1, before, size);
            double reach = VectorMath.largest(Basis.magnitudes(step, sums.largest()), size, 0);
            hasConverged = isSettled
                    && (likelihood.isQuadratic()
                            ? passes > 1
                            : reach < NewtonSolver.CONVERGED_REACH * likelihood.predictorUnit());
        }
        throw new FitException(
                FitException.Reason.NO_CONVERGENCE,
                "No convergence after " + NewtonSolver.MAX_PASSES
                        + " passes. Look for extreme values, or try a larger penalty.");
    }

    private double penalty(double[] at) {
        return IntStream.range(0, at.length)
                .mapToDouble(term -> ridges[term] * at[term] * at[term] / 2 + lassos[term] * Math.abs(at[term]))
                .sum();
    }

    /** Coordinate descent finds which terms are not zero, but crawls where they are correlated. So it takes turns with a solve. */
    private final class Quadratic {
        private final double[][] information;
        private final double[] score;
        private final double[] at;

        /** It moves the given coefficients, at which the sums were taken. */
        Quadratic(Likelihood.Sums sums, double[] at) {
            this.information = sums.information().get2DData();
            this.score = sums.score().clone();
            this.at = at;
        }

        /** Tells whether it reached the maximum. */
        boolean maximize() {
            for (int round = 0; round < MAX_ROUNDS; round++) {
                RunContext.checkpointOfCaller();
                for (int sweep = 0; sweep < SWEEPS_IN_ROUND; sweep++) {
                    sweep();
                }
                solveActiveTerms();
                if (sweep()) {
                    return true;
                }
            }
            return false;
        }

        /** Moves each term to its best value given the others, and tells whether all were there already. */
        private boolean sweep() {
            double largestChange = 0;
            double total = 0;
            for (int term = 0; term < at.length; term++) {
                double curvature = information[term][term];
                double pull = score[term] + curvature * at[term];
                double excess = Math.abs(pull) - lassos[term];
                double best = excess > 0 ? Math.copySign(excess, pull) / (curvature + ridges[term]) : 0;
                largestChange = Math.max(largestChange, curvature * (best - at[term]) * (best - at[term]));
                total += curvature * best * best;
                move(term, best);
            }
            return largestChange <= SETTLED * total;
        }

        /** Goes toward the maximum over the terms that are not zero, until the lasso would have one change its sign. */
        private void solveActiveTerms() {
            int[] active =
                    IntStream.range(0, at.length).filter(term -> at[term] != 0).toArray();
            DMatrixRMaj curvature = new DMatrixRMaj(active.length, active.length);
            DMatrixRMaj slope = new DMatrixRMaj(active.length, 1);
            for (int index = 0; index < active.length; index++) {
                int term = active[index];
                for (int other = 0; other < active.length; other++) {
                    curvature.set(index, other, information[term][active[other]]);
                }
                // The least of ridges lets dependent terms be solved for, and only shortens the step.
                curvature.add(index, index, ridges[term] + 1e-13 * information[term][term]);
                slope.set(index, score[term] - ridges[term] * at[term] - Math.copySign(lassos[term], at[term]));
            }
            DMatrixRMaj step = new DMatrixRMaj(active.length, 1);
            if (active.length == 0 || !CommonOps_DDRM.solveSPD(curvature, slope, step)) {
                return;
            }
            double share = 1;
            for (int index = 0; index < active.length; index++) {
                double toZero = -at[active[index]] / step.get(index);
                share = lassos[active[index]] > 0 && toZero > 0 ? Math.min(share, toZero) : share;
            }
            for (int index = 0; index < active.length; index++) {
                move(active[index], at[active[index]] + share * step.get(index));
            }
        }

        private void move(int term, double value) {
            if (value != at[term]) {
                VectorMath.addMultiple(score, at[term] - value, information[term], at.length);
                at[term] = value;
            }
        }
    }
}

package io.dstream.stats.internal.fit;

import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.InformationMatrix;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.FitException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Newton's method, which for a generalized linear model is iteratively reweighted least squares.
 *
 * <p>It stops when a step moves no row's linear predictor by more than a tolerance. That step is taken but needs no pass
 * of its own. The usual test, that the deviance no longer falls, would take separated data for a fit.
 */
public final class NewtonSolver {
    static final int MAX_PASSES = 100;

    // The reach of a step is the most that one term moves a linear predictor. Its gain is the fall in deviance to
    // expect.
    static final double CONVERGED_REACH = 1e-7;
    private static final double SMALL_REACH = 1e-3;
    private static final double LARGE_REACH = 0.1;
    public static final double NO_GAIN = 1e-18;
    static final double ROUNDING_OF_DEVIANCE = 1e-9;
    private static final double ROUNDING_OF_TERMS = 1e-15;

    private final Likelihood likelihood;
    private Basis basis;
    private double[] coefficients;

    /** The step that led to the coefficients, and the deviance before it. */
    private double[] step;

    private double devianceBefore = Double.POSITIVE_INFINITY;
    private double[] largest;
    private int steps;
    private int passes;

    /**
     * A maximum.
     *
     * @param basis the columns that the coefficients and their covariance belong to
     * @param coefficients those after the last step
     * @param covariance the inverse of the information
     * @param sums those of the last pass
     * @param passes how many there were
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Optimum(
            Basis basis, double[] coefficients, DMatrixRMaj covariance, Likelihood.Sums sums, int passes) {
        /** Returns the coefficients of the design. */
        public double[] estimates() {
            return basis.toDesign(coefficients);
        }

        /** Tells whether the residuals are no more than the rounding of the terms that were subtracted. */
        public boolean isExact() {
            double terms = IntStream.range(0, coefficients.length)
                    .mapToDouble(index -> Math.abs(coefficients[index])
                            * Math.sqrt(sums.information().get(index, index)))
                    .sum();
            double afterLastStep = sums.pearson() - gain(Basis.times(covariance, sums.score()), sums);
            return Math.sqrt(Math.max(afterLastStep, 0)) <= ROUNDING_OF_TERMS * terms;
        }
    }

    public NewtonSolver(Likelihood likelihood, Basis basis, double[] start) {
        this.likelihood = likelihood;
        this.basis = basis;
        this.coefficients = start.clone();
        this.step = new double[start.length];
        this.largest = new double[start.length];
    }

    /**
     * Takes a first step from zero by a likelihood whose weights do not depend on the coefficients. Should the model be
     * undefined where that leads, it goes back toward the coefficients that this was created with.
     */
    public NewtonSolver startedBy(Likelihood approximation) {
        double[] zeros = new double[coefficients.length];
        while (true) {
            Likelihood.Sums sums = pass(approximation, zeros);
            DMatrixRMaj covariance = invertOrRefine(sums);
            if (covariance != null) {
                step = Basis.times(covariance, sums.score());
                VectorMath.addMultiple(step, -1, coefficients, step.length);
                advance(1);
                return this;
            }
        }
    }

    public Optimum solve() {
        while (true) {
            Likelihood.Sums sums = pass(likelihood, coefficients);
            if (hasOvershot(sums)) {
                advance(-0.5);
                Arrays.setAll(step, index -> step[index] / 2);
                continue;
            }
            DMatrixRMaj covariance = invertOrRefine(sums);
            if (covariance != null) {
                double reachBefore = reach();
                step = Basis.times(covariance, sums.score());
                devianceBefore = sums.deviance();
                advance(1);
                steps++;
                if (hasConverged(sums, reachBefore)) {
                    return new Optimum(basis, coefficients, covariance, sums, passes);
                }
            }
        }
    }

    private Likelihood.Sums pass(Likelihood of, double[] at) {
        if (++passes > MAX_PASSES) {
            throw new FitException(
                    FitException.Reason.NO_CONVERGENCE,
                    "No convergence after " + MAX_PASSES
                            + " passes. Look for extreme values, or try another link or fewer terms.");
        }
        return of.at(basis, at);
    }

    private void advance(double share) {
        VectorMath.addMultiple(coefficients, share, step, step.length);
    }

    private double reach() {
        return VectorMath.largest(Basis.magnitudes(step, largest), step.length, 0) / likelihood.predictorUnit();
    }

    private boolean hasOvershot(Likelihood.Sums sums) {
        if (likelihood.isQuadratic() || reach() == 0) {
            return false;
        }
        double rounding = ROUNDING_OF_DEVIANCE * (Math.abs(devianceBefore) + likelihood.meanWeight());
        return !sums.isFinite() || (reach() > SMALL_REACH && sums.deviance() > devianceBefore + rounding);
    }

    private static double gain(double[] step, Likelihood.Sums sums) {
        return VectorVectorMult_DDRM.innerProd(
                DMatrixRMaj.wrap(step.length, 1, step), DMatrixRMaj.wrap(step.length, 1, sums.score()));
    }

    private boolean hasConverged(Likelihood.Sums sums, double reachBefore) {
        double gain = gain(step, sums);
        if (likelihood.isQuadratic()) {
            return steps > 1 || gain <= Math.ulp(sums.deviance());
        }
        if (gain < likelihood.vanishingGain() && reach() > Math.max(LARGE_REACH, reachBefore / 2)) {
            throw separation();
        }
        return reach() < (gain < NO_GAIN * likelihood.meanWeight() ? SMALL_REACH : CONVERGED_REACH);
    }

    /** Returns the inverse of the information or, if that would not be accurate, moves to a better basis. */
    private @Nullable DMatrixRMaj invertOrRefine(Likelihood.Sums sums) {
        if (!sums.isFinite()) {
            throw new FitException(
                    FitException.Reason.NO_CONVERGENCE,
                    "No convergence: the sums overflow. Divide very large values by a power of ten.");
        }
        int[] collinear = basis.collinearColumns(sums.information());
        if (collinear.length > 0) {
            // Columns that were independent become collinear as the weights of perfectly predicted rows vanish.
            throw steps == 0 ? collinearity(collinear) : separation();
        }
        largest = sums.largest();
        InformationMatrix curvature = new InformationMatrix(sums.information());
        DMatrixRMaj inverse = curvature.inverse();
        if (inverse == null) {
            DMatrixRMaj triangle = curvature.triangle();
            basis = basis.refinedBy(triangle);
            coefficients = Basis.times(triangle, coefficients);
            step = Basis.times(triangle, step);
        }
        return inverse;
    }

    private FitException collinearity(int[] columns) {
        List<String> names = names(columns);
        String last = Messages.quote(names.get(names.size() - 1));
        String problem = names.size() == 1
                ? " does not vary in the rows that count, as when two levels never meet. Leave it out, or merge levels."
                : " is a linear combination of " + Messages.list(names.subList(0, names.size() - 1))
                        + ". Leave one of them out.";
        return new FitException(FitException.Reason.COLLINEAR, "Collinear terms: " + last + problem);
    }

    private FitException separation() {
        return new FitException(
                FitException.Reason.SEPARATION,
                "Separation: the outcome of some rows is predicted perfectly, so there is no finite estimate for "
                        + Messages.list(names(basis.movedBy(step, largest)))
                        + ". Leave out such terms or rows, or merge rare levels.");
    }

    private List<String> names(int[] columns) {
        return Arrays.stream(columns).mapToObj(likelihood.terms()::get).toList();
    }
}

package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.ElasticNet;
import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.fit.NewtonSolver.Optimum;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.InformationMatrix;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.FitException;
import org.jspecify.annotations.Nullable;

/** Finds the estimates of a generalized linear model, and any theta. */
public final class GlmSolver {
    // A fit to a sample of blocks costs a fraction of a pass, and leaves Newton's method about three whole ones.
    private static final int MIN_SAMPLE_ROWS = 1 << 15;
    private static final int MIN_STRIDE = 4;
    private static final int MAX_STRIDE = 32;

    // Steps in the logarithm of theta.
    private static final int MAX_THETA_STEPS = 200;
    private static final double LONGEST_THETA_STEP = 1;
    private static final double SHORT_THETA_STEP = 0.1;
    private static final double CONVERGED_THETA_STEP = 1e-7;

    private final GlmRows.Means means;
    private final DesignMatrix design;
    private GlmRows rows;
    private @Nullable ElasticNet penalty;
    private int passes;

    public GlmSolver(GlmRows rows, GlmRows.Means means, DesignMatrix design) {
        this.rows = rows;
        this.means = means;
        this.design = design;
    }

    /** Returns the rows with the theta that was found. */
    public GlmRows rows() {
        return rows;
    }

    /** Returns the maximum of the likelihood. */
    public Optimum solve() {
        return finish(maximize(design));
    }

    /** Returns the maximum under a penalty, given the means of the terms. */
    public Optimum solve(ElasticNet net, double[] termMeans) {
        penalty = net;
        double[] start = new double[design.size()];
        start[0] = nullIntercept();
        Basis basis = design.hasIntercept() ? Basis.centered(termMeans) : Basis.identity(design.size());
        return finish(net.solve(likelihood(design, 1), basis, start));
    }

    /** Returns the deviance with only the offset and any intercept. */
    public double nullDeviance() {
        return likelihood(DesignMatrix.INTERCEPT, 1)
                .at(Basis.identity(1), new double[] {nullIntercept()})
                .deviance();
    }

    private double nullIntercept() {
        if (!design.hasIntercept()) {
            return 0;
        }
        return rows.covariates().offset() == null
                ? LinkFunctions.predictor(rows.link(), means.response())
                : maximize(DesignMatrix.INTERCEPT).estimates()[0];
    }

    private GlmLikelihood likelihood(DesignMatrix terms, int stride) {
        return new GlmLikelihood(rows, means, terms, stride);
    }

    private Optimum maximize(DesignMatrix terms) {
        int stride = (int) Math.min(rows.cache().rows() / MIN_SAMPLE_ROWS, MAX_STRIDE);
        if (stride >= MIN_STRIDE && rows.family() != Family.GAUSSIAN) {
            try {
                Optimum sample = maximizeAfresh(terms, stride);
                return new NewtonSolver(likelihood(terms, 1), sample.basis(), sample.coefficients()).solve();
            } catch (FitException ofSample) {
                // A sample may lack a rare level, or lead where other rows are undefined. Only all rows can tell.
            }
        }
        return maximizeAfresh(terms, 1);
    }

    private Optimum maximizeAfresh(DesignMatrix terms, int stride) {
        GlmLikelihood likelihood = likelihood(terms, stride);
        double[] constant = new double[terms.size()];
        constant[0] = terms.hasIntercept() ? LinkFunctions.predictor(rows.link(), means.response()) : 0;
        return new NewtonSolver(likelihood, Basis.identity(terms.size()), constant)
                .startedBy(likelihood.nearResponses())
                .solve();
    }

    private Optimum finish(Optimum first) {
        passes = first.passes();
        Optimum fit = rows.family() == Family.NEGATIVE_BINOMIAL ? withTheta(first) : first;
        if (!rows.hasTwoInformations()) {
            return fit;
        }
        Likelihood.Sums sums = likelihood(design, 1).expected().at(fit.basis(), fit.coefficients());
        return new Optimum(
                fit.basis(),
                fit.coefficients(),
                penalty == null ? new InformationMatrix(sums.information()).uncheckedInverse() : fit.covariance(),
                sums,
                passes + 1);
    }

    /** Theta and the coefficients are nearly independent, so it takes few turns to estimate each given the other. */
    private Optimum withTheta(Optimum poisson) {
        Optimum fit = poisson;
        double theta = new ThetaLikelihood(rows, design, fit).byMoments();
        if (Double.isInfinite(theta)) {
            return fit;
        }
        double longest = LONGEST_THETA_STEP;
        double step = 0;
        for (int steps = 0; steps < MAX_THETA_STEPS; steps++) {
            double before = step;
            step = new ThetaLikelihood(rows, design, fit).step(theta);
            passes++;
            // Where the steps go back and forth and do not shrink, this makes a bisection of them.
            longest = step * before < 0 && Math.abs(step) > Math.abs(before) / 2 ? longest / 2 : longest;
            step = Math.max(-longest, Math.min(step, longest));
            theta *= Math.exp(step);
            if (Math.abs(step) < SHORT_THETA_STEP) {
                boolean wasFitted = Double.isFinite(rows.theta());
                rows = rows.withTheta(theta);
                if (wasFitted && Math.abs(step) < CONVERGED_THETA_STEP) {
                    return fit;
                }
                fit = refit(fit);
            }
        }
        throw new FitException(
                FitException.Reason.NO_CONVERGENCE,
                "No convergence of theta. Look for extreme values, or try the quasipoisson family.");
    }

    private Optimum refit(Optimum near) {
        Optimum fit = penalty == null
                ? new NewtonSolver(likelihood(design, 1), near.basis(), near.coefficients()).solve()
                : penalty.solve(likelihood(design, 1), near.basis(), near.coefficients());
        passes += fit.passes();
        return fit;
    }
}

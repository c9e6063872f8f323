package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.CrossProducts;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.Family;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The likelihood of a generalized linear model, summed over the blocks of its cache by the run's workers. */
final class GlmLikelihood implements Likelihood {
    private final GlmRows rows;
    private final GlmRows.Means means;
    private final DesignMatrix design;
    private final int stride;
    private final Weighting weighting;

    /** The largest value of each column of a basis, which only the first pass with that basis needs to find. */
    private double[] knownLargest = {};

    private @Nullable Basis measured;

    /** The information by which rows are weighed. Under a canonical link the first two are the same. */
    private enum Weighting {
        OBSERVED,
        EXPECTED,
        NEAR_RESPONSES
    }

    /** Takes every {@code stride}-th block. */
    GlmLikelihood(GlmRows rows, GlmRows.Means means, DesignMatrix design, int stride) {
        this(rows, means, design, stride, Weighting.OBSERVED);
    }

    private GlmLikelihood(GlmRows rows, GlmRows.Means means, DesignMatrix design, int stride, Weighting weighting) {
        this.rows = rows;
        this.means = means;
        this.design = design;
        this.stride = stride;
        this.weighting = weighting;
    }

    /** Returns the least-squares approximation around means that are near the responses, for {@link NewtonSolver#startedBy}. */
    Likelihood nearResponses() {
        return new GlmLikelihood(rows, means, design, stride, Weighting.NEAR_RESPONSES);
    }

    /** Returns this with the expected information. Errors are made of that, but steps by it converge slowly. */
    Likelihood expected() {
        return new GlmLikelihood(rows, means, design, stride, Weighting.EXPECTED);
    }

    @Override
    public Sums at(Basis basis, double[] coefficients) {
        int size = design.size();
        boolean readsVariables = size > 1 || !design.hasIntercept();
        int columns =
                readsVariables ? rows.cache().columns() : rows.covariates().leadingColumns();
        long jobBytes = CrossProducts.bytes(size);
        BlockSums total = new BlockSums(basis, coefficients);
        if (rows.cache().blockCount() == 1) {
            // The fits of small groups take thousands of passes, for which a second set of strips is much to allocate.
            rows.cache().fold(columns, stride, jobBytes, () -> total, block -> {});
        } else {
            rows.cache()
                    .fold(
                            columns,
                            stride,
                            jobBytes,
                            () -> new BlockSums(basis, coefficients),
                            block -> block.moveTo(total));
        }
        if (basis != measured) {
            measured = basis;
            knownLargest = total.largest;
        }
        return total.sums();
    }

    @Override
    public List<String> terms() {
        return design.names();
    }

    @Override
    public double predictorUnit() {
        return switch (rows.link()) {
            case INVERSE -> 1 / means.response();
            // Their tails are so thin that steps toward infinity are short.
            case PROBIT, CLOGLOG -> 0.1;
            case IDENTITY, LOGIT, LOG -> 1;
        };
    }

    @Override
    public double meanWeight() {
        return means.weight();
    }

    @Override
    public double vanishingGain() {
        return NewtonSolver.NO_GAIN * means.weight();
    }

    @Override
    public boolean isQuadratic() {
        return rows.family() == Family.GAUSSIAN;
    }

    /** Returns a mean near one response and inside the family's range, to start from. These are R's choices. */
    private static double startingMean(Family family, double response, double weight) {
        return switch (family) {
            case GAUSSIAN, GAMMA -> response;
            case BINOMIAL, QUASIBINOMIAL -> (weight * response + 0.5) / (weight + 1);
            case POISSON, QUASIPOISSON, NEGATIVE_BINOMIAL -> response + 0.1;
        };
    }

    /** The residuals are one more column, so that the cross products hold the score and the Pearson sum too. */
    private final class BlockSums implements RowCache.Job {
        private final int size = design.size();
        private final CrossProducts products = new CrossProducts(size + 1);
        private final WorkingResiduals working =
                new WorkingResiduals(rows, weighting == Weighting.OBSERVED, products.columns()[size]);
        private final GlmStrip strip;
        private final double[] largest = new double[size];
        private final boolean measures;
        private double deviance;

        BlockSums(Basis basis, double[] coefficients) {
            this.strip = new GlmStrip(rows, design, basis, coefficients, products.columns());
            this.measures = basis != measured;
        }

        @Override
        public void add(double[][] cached, int count) {
            strip.load(cached, count);
            if (weighting == Weighting.NEAR_RESPONSES) {
                predictNear(count);
            }
            deviance += working.compute(strip, count);
            if (weighting == Weighting.NEAR_RESPONSES) {
                regressOnPredictors(count);
            }
            for (int column = 0; column < size; column++) {
                if (measures) {
                    largest[column] = VectorMath.largest(strip.columns[column], count, largest[column]);
                }
                VectorMath.multiply(strip.columns[column], working.roots, count);
            }
            products.addRows(count);
        }

        private void predictNear(int count) {
            for (int row = 0; row < count; row++) {
                strip.predictors[row] = LinkFunctions.predictor(
                        rows.link(), startingMean(rows.family(), strip.responses[row], strip.weights[row]));
            }
        }

        /** No coefficients gave these predictors, so the step must account for them as well as for the residuals. */
        private void regressOnPredictors(int count) {
            for (int row = 0; row < count; row++) {
                working.residuals[row] += working.roots[row] * (strip.predictors[row] - strip.offsets[row]);
            }
        }

        void moveTo(BlockSums total) {
            products.moveTo(total.products);
            total.deviance += deviance;
            deviance = 0;
            Arrays.setAll(total.largest, column -> Math.max(total.largest[column], largest[column]));
        }

        Sums sums() {
            double[] score = new double[size];
            Arrays.setAll(score, column -> products.sum(column, size));
            return new Sums(deviance, products.sum(size, size), score, products.matrix(size), knownLargest);
        }
    }
}

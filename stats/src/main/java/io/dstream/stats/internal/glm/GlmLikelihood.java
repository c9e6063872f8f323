package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.CrossProducts;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Link;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/** The likelihood of a generalized linear model, summed over the blocks of its cache by the run's workers. */
public final class GlmLikelihood implements Likelihood {
    private final GlmRows rows;
    private final GlmRows.Means means;
    private final DesignMatrix design;
    private final int stride;
    private final boolean isStart;

    /** Takes every {@code stride}-th block. */
    public GlmLikelihood(GlmRows rows, GlmRows.Means means, DesignMatrix design, int stride) {
        this(rows, means, design, stride, false);
    }

    private GlmLikelihood(GlmRows rows, GlmRows.Means means, DesignMatrix design, int stride, boolean isStart) {
        this.rows = rows;
        this.means = means;
        this.design = design;
        this.stride = stride;
        this.isStart = isStart;
    }

    /** Returns the least-squares approximation around means that are near the responses, for {@link NewtonSolver#startedBy}. */
    public Likelihood nearResponses() {
        return new GlmLikelihood(rows, means, design, stride, true);
    }

    @Override
    public Sums at(Basis basis, double[] coefficients) {
        int size = design.size();
        boolean readsVariables = size > 1 || !design.hasIntercept();
        int columns =
                readsVariables ? rows.cache().columns() : rows.covariates().leadingColumns();
        long jobBytes = (long) Double.BYTES * size * (size + RowCache.STRIP_ROWS);
        BlockSums total = new BlockSums(basis, coefficients);
        rows.cache()
                .fold(
                        columns,
                        stride,
                        jobBytes,
                        () -> new BlockSums(basis, coefficients),
                        block -> block.moveTo(total));
        return total.sums();
    }

    @Override
    public List<String> terms() {
        return design.names();
    }

    @Override
    public double predictorUnit() {
        return rows.link() == Link.INVERSE ? 1 / means.response() : 1;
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
            case BINOMIAL -> (weight * response + 0.5) / (weight + 1);
            case POISSON -> response + 0.1;
        };
    }

    /** The residuals are one more column, so that the cross products hold the score and the Pearson sum too. */
    private final class BlockSums implements RowCache.Job {
        private final Basis basis;
        private final double[] coefficients;
        private final int size = design.size();
        private final CrossProducts products = new CrossProducts(size + 1);
        private final WorkingResiduals working = new WorkingResiduals(products.columns()[size]);
        private final double[] predictors = new double[RowCache.STRIP_ROWS];
        private final double[] largest = new double[size];
        private double deviance;

        BlockSums(Basis basis, double[] coefficients) {
            this.basis = basis;
            this.coefficients = coefficients;
        }

        @Override
        public void add(double[][] cached, int count) {
            double[][] columns = products.columns();
            double[] responses = rows.responses(cached, count);
            double[] weights = rows.covariates().weights(cached);
            double[] offsets = rows.covariates().offsets(cached);
            rows.covariates().expand(design, cached, count, columns);
            basis.apply(columns, count);
            if (isStart) {
                predictNear(responses, weights, count);
            } else {
                predict(columns, offsets, count);
            }
            deviance += working.compute(rows.family(), rows.link(), responses, weights, predictors, count);
            if (isStart) {
                regressOnPredictors(offsets, count);
            }
            for (int column = 0; column < size; column++) {
                largest[column] = VectorMath.largest(columns[column], count, largest[column]);
                VectorMath.multiply(columns[column], working.roots, count);
            }
            products.addRows(count);
        }

        private void predict(double[][] columns, double[] offsets, int count) {
            System.arraycopy(offsets, 0, predictors, 0, count);
            for (int column = 0; column < size; column++) {
                VectorMath.addMultiple(predictors, coefficients[column], columns[column], count);
            }
        }

        private void predictNear(double[] responses, double[] weights, int count) {
            for (int row = 0; row < count; row++) {
                predictors[row] =
                        LinkFunctions.predictor(rows.link(), startingMean(rows.family(), responses[row], weights[row]));
            }
        }

        /** No coefficients gave these predictors, so the step must account for them as well as for the residuals. */
        private void regressOnPredictors(double[] offsets, int count) {
            for (int row = 0; row < count; row++) {
                working.residuals[row] += working.roots[row] * (predictors[row] - offsets[row]);
            }
        }

        void moveTo(BlockSums total) {
            products.moveTo(total.products);
            total.deviance += deviance;
            deviance = 0;
            Arrays.setAll(total.largest, column -> Math.max(total.largest[column], largest[column]));
        }

        Sums sums() {
            DMatrixRMaj information = new DMatrixRMaj(size, size);
            double[] score = new double[size];
            for (int column = 0; column < size; column++) {
                score[column] = products.sum(column, size);
                for (int other = 0; other < size; other++) {
                    information.set(column, other, products.sum(column, other));
                }
            }
            return new Sums(deviance, products.sum(size, size), score, information, largest);
        }
    }
}

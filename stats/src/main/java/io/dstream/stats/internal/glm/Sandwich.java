package io.dstream.stats.internal.glm;

import io.dstream.Run;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.linalg.CrossProducts;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.FitException;
import java.util.function.LongConsumer;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A covariance of the estimates that is taken from the spread of the scores, not from the family's variance. It has the
 * correction called HC1, for which robust errors are those with a cluster for each row.
 *
 * @param covariance that of the coefficients of the fit's basis
 * @param clusters how many have any rows
 */
public record Sandwich(DMatrixRMaj covariance, long clusters) {
    /** The column of the cache that numbers the clusters. */
    private static final int CLUSTER = 1;

    public static Sandwich ofRows(GlmRows rows, DesignMatrix design, NewtonSolver.Optimum fit) {
        int size = design.size();
        class Block implements RowCache.Job {
            final CrossProducts products = new CrossProducts(size);
            final Scores scores = new Scores(rows, design, fit, products.columns());

            @Override
            public void add(double[][] cached, int count) {
                scores.compute(cached, count);
                products.addRows(count);
            }
        }
        RowCache cache = rows.cache();
        CrossProducts meat = new CrossProducts(size);
        cache.fold(cache.columns(), 1, CrossProducts.bytes(size), Block::new, block -> block.products.moveTo(meat));
        return of(fit, meat, cache.rows(), cache.rows());
    }

    public static Sandwich ofClusters(GlmRows rows, DesignMatrix design, NewtonSolver.Optimum fit, Run run) {
        RowCache cache = rows.cache();
        int size = design.size();
        Scores scores = new Scores(rows, design, fit, new double[size][RowCache.STRIP_ROWS]);
        try (ClusterTotals totals = new ClusterTotals(size, cache.rows(), run)) {
            LongConsumer readBlock = cache.reader((cached, count) -> {
                scores.compute(cached, count);
                totals.add(cached[CLUSTER], scores.strip.columns, count);
            });
            for (long block = 0; block < cache.blockCount(); block++) {
                readBlock.accept(block);
            }
            CrossProducts meat = totals.finish();
            if (totals.clusters() < 2) {
                throw new FitException(
                        FitException.Reason.TOO_FEW_ROWS, "Clustered errors need at least two clusters.");
            }
            return of(fit, meat, cache.rows(), totals.clusters());
        }
    }

    private static Sandwich of(NewtonSolver.Optimum fit, CrossProducts meat, long rows, long clusters) {
        int size = fit.coefficients().length;
        DMatrixRMaj bread = fit.covariance();
        DMatrixRMaj covariance = CommonOps_DDRM.mult(CommonOps_DDRM.mult(bread, meat.matrix(size), null), bread, null);
        CommonOps_DDRM.scale(
                (double) clusters / (double) (clusters - 1) * (double) (rows - 1) / (double) (rows - size), covariance);
        return new Sandwich(covariance, clusters);
    }

    /** Each row's part of the gradient of the log-likelihood. */
    private static final class Scores {
        final GlmStrip strip;
        private final WorkingResiduals working;
        private final int size;

        Scores(GlmRows rows, DesignMatrix design, NewtonSolver.Optimum fit, double[][] columns) {
            this.strip = new GlmStrip(rows, design, fit.basis(), fit.coefficients(), columns);
            this.working = new WorkingResiduals(rows, false, new double[RowCache.STRIP_ROWS]);
            this.size = design.size();
        }

        /** Leaves them in the columns of the strip. */
        void compute(double[][] cached, int count) {
            strip.load(cached, count);
            working.compute(strip, count);
            VectorMath.multiply(working.residuals, working.roots, count);
            for (int column = 0; column < size; column++) {
                VectorMath.multiply(strip.columns[column], working.residuals, count);
            }
        }
    }
}

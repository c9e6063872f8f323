package io.dstream.stats.internal.glm;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;

/** A strip of the cache as a model sees it at some coefficients. Every kind of pass starts from one. */
final class GlmStrip {
    final double[][] columns;
    final double[] predictors = new double[RowCache.STRIP_ROWS];
    double[] responses = {};
    double[] weights = {};
    double[] offsets = {};

    private final GlmRows rows;
    private final DesignMatrix design;
    private final Basis basis;
    private final double[] coefficients;

    /** Takes the arrays that are to hold the columns of the basis. */
    GlmStrip(GlmRows rows, DesignMatrix design, Basis basis, double[] coefficients, double[][] columns) {
        this.rows = rows;
        this.design = design;
        this.basis = basis;
        this.coefficients = coefficients;
        this.columns = columns;
    }

    void load(double[][] cached, int count) {
        responses = rows.responses(cached, count);
        weights = rows.covariates().weights(cached);
        offsets = rows.covariates().offsets(cached);
        rows.covariates().expand(design, cached, count, columns);
        basis.apply(columns, count);
        System.arraycopy(offsets, 0, predictors, 0, count);
        for (int column = 0; column < coefficients.length; column++) {
            VectorMath.addMultiple(predictors, coefficients[column], columns[column], count);
        }
    }
}

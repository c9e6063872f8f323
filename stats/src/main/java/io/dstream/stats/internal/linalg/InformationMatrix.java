package io.dstream.stats.internal.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.CholeskyDecomposition_F64;
import org.jspecify.annotations.Nullable;

/** An information matrix, factored with its diagonal scaled to one, so that the units of the terms do not matter. */
public final class InformationMatrix {
    /** The largest variance inflation at which solving still leaves about ten digits. */
    private static final double MAX_INFLATION = 1e5;

    private static final double FIRST_RIDGE = 1e-13;

    private final double[] scales;
    private final DMatrixRMaj scaled;

    /** Takes a matrix whose diagonal is positive. */
    public InformationMatrix(DMatrixRMaj information) {
        scales = VectorMath.roots(CommonOps_DDRM.extractDiag(information, null).data);
        scaled = divided(information.copy());
    }

    /** Returns the inverse, or null if it would not be accurate. */
    public @Nullable DMatrixRMaj inverse() {
        DMatrixRMaj inverse = scaledInverse();
        for (double inflation : CommonOps_DDRM.extractDiag(inverse, null).data) {
            if (!(inflation > 0 && inflation <= MAX_INFLATION)) {
                return null;
            }
        }
        return divided(inverse);
    }

    /** Returns the inverse of a matrix that is much like one whose {@link #inverse} was accurate. */
    public DMatrixRMaj uncheckedInverse() {
        return divided(scaledInverse());
    }

    private DMatrixRMaj scaledInverse() {
        DMatrixRMaj inverse = new DMatrixRMaj(scales.length, scales.length);
        if (!CommonOps_DDRM.invertSPD(scaled, inverse)) {
            inverse.fill(Double.NaN);
        }
        return inverse;
    }

    /**
     * Returns the Cholesky factor with ones on its diagonal, for {@link Basis#refinedBy}. A ridge lets even a singular
     * matrix have one; what that leaves unorthogonal goes in the next round.
     */
    public DMatrixRMaj triangle() {
        CholeskyDecomposition_F64<DMatrixRMaj> cholesky = DecompositionFactory_DDRM.chol(scales.length, false);
        double ridge = FIRST_RIDGE;
        while (!cholesky.decompose(withRidge(ridge))) {
            ridge *= 10;
        }
        DMatrixRMaj triangle = cholesky.getT(null);
        CommonOps_DDRM.multCols(triangle, scales);
        CommonOps_DDRM.divideRows(CommonOps_DDRM.extractDiag(triangle, null).data, triangle);
        return triangle;
    }

    private DMatrixRMaj withRidge(double ridge) {
        DMatrixRMaj sum = CommonOps_DDRM.identity(scales.length);
        CommonOps_DDRM.add(ridge, sum, scaled, sum);
        return sum;
    }

    private DMatrixRMaj divided(DMatrixRMaj matrix) {
        CommonOps_DDRM.divideRows(scales, matrix);
        CommonOps_DDRM.divideCols(matrix, scales);
        return matrix;
    }
}

package io.dstream.stats.internal.reduce;

import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.linalg.IncrementalQr;
import io.dstream.stats.model.DirectionsFit;
import io.dstream.stats.model.FitException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The change of basis after which all rows together have the identity as their covariance, taken over n. */
final class Whitening {
    /** A column of which the others leave less than this share is their combination. */
    private static final double COLLINEAR_SHARE = 1e-11;

    private final int size;
    private final DMatrixRMaj inverseRoot;

    Whitening(IncrementalQr all, long rows, List<String> names) {
        size = names.size();
        inverseRoot = all.centered();
        CommonOps_DDRM.divide(inverseRoot, Math.sqrt((double) rows));
        if (MatrixFeatures_DDRM.hasUncountable(inverseRoot)) {
            throw failure();
        }
        double[] means = all.means();
        for (int column = 0; column < size; column++) {
            double deviation = NormOps_DDRM.normF(CommonOps_DDRM.extractColumn(inverseRoot, column, null));
            double rounding = COLLINEAR_SHARE * deviation + Loadings.CONSTANT_SHARE * Math.abs(means[column]);
            if (Math.abs(inverseRoot.get(column, column)) <= rounding) {
                throw new FitException(
                        FitException.Reason.COLLINEAR,
                        "Collinear columns: " + Messages.quote(names.get(column))
                                + " is constant, or a combination of those before it. Leave it out.");
            }
        }
        CommonOps_DDRM.transpose(inverseRoot);
        TriangularSolver_DDRM.invertLower(inverseRoot.data, size);
        CommonOps_DDRM.transpose(inverseRoot);
    }

    /** Returns the sums of products of some rows, in the new basis. */
    DMatrixRMaj products(DMatrixRMaj rows) {
        DMatrixRMaj whitened = CommonOps_DDRM.mult(rows, inverseRoot, null);
        return CommonOps_DDRM.multTransA(whitened, whitened, null);
    }

    /** Returns a vector divided by the covariance. */
    double[] solve(double[] vector) {
        DMatrixRMaj whitened = CommonOps_DDRM.multTransA(inverseRoot, new DMatrixRMaj(vector), null);
        return CommonOps_DDRM.mult(inverseRoot, whitened, null).data;
    }

    /** Returns the eigenvectors of a symmetric matrix in the new basis as directions in the old, the largest in size first. */
    List<DirectionsFit.Direction> directions(DMatrixRMaj kernel, List<String> names) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
        if (MatrixFeatures_DDRM.hasUncountable(kernel) || !eigen.decompose(kernel)) {
            throw failure();
        }
        List<Integer> order = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -Math.abs(eigen.getEigenvalue(index).real)))
                .toList();
        List<DirectionsFit.Direction> directions = new ArrayList<>();
        for (String name : names) {
            int index = order.get(directions.size());
            double[] loadings = CommonOps_DDRM.mult(inverseRoot, eigen.getEigenVector(index), null).data;
            directions.add(new DirectionsFit.Direction(
                    name, eigen.getEigenvalue(index).real, Loadings.boxed(Loadings.oriented(loadings))));
        }
        return List.copyOf(directions);
    }

    private static FitException failure() {
        return new FitException(
                FitException.Reason.NO_CONVERGENCE,
                "No convergence: no directions were found. Divide very large values by a power of ten.");
    }
}

package io.dstream.stats.internal.linalg;

import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;

/**
 * Columns Z that span the same space as those of a design X, where X = Z U for a triangle U with ones on its diagonal.
 *
 * <p>Cross products square the condition of a design, which would lose twice the digits that QR does. So where they
 * prove ill-conditioned, their Cholesky factor goes into U, and later passes subtract from each column its part along the
 * earlier ones. Those columns are near orthogonal, and the result is as accurate as by QR.
 */
public final class Basis {
    /** What is left of a column, as a share of what was subtracted, below which it is only rounding. R's glm has the same. */
    private static final double COLLINEAR_SHARE = 1e-11;

    /** The share of the largest part of a combination from which a column counts as taking part. */
    private static final double INVOLVED_SHARE = 1e-4;

    private final DMatrixRMaj triangle;
    private final DMatrixRMaj inverse;

    private Basis(DMatrixRMaj triangle, DMatrixRMaj inverse) {
        this.triangle = triangle;
        this.inverse = inverse;
    }

    /** Returns the columns of a design as they are. */
    public static Basis identity(int size) {
        DMatrixRMaj identity = CommonOps_DDRM.identity(size);
        return new Basis(identity, identity);
    }

    /** Returns the columns of a design with an intercept, the others less their means. */
    public static Basis centered(double[] means) {
        DMatrixRMaj triangle = CommonOps_DDRM.identity(means.length);
        System.arraycopy(means, 1, triangle.data, 1, means.length - 1);
        return identity(means.length).refinedBy(triangle);
    }

    /** Returns the basis whose columns give those of this one through a further triangle. */
    public Basis refinedBy(DMatrixRMaj further) {
        DMatrixRMaj product = CommonOps_DDRM.mult(further, triangle, null);
        DMatrixRMaj lower = CommonOps_DDRM.transpose(product, null);
        TriangularSolver_DDRM.invertLower(lower.data, lower.numRows);
        CommonOps_DDRM.transpose(lower);
        return new Basis(product, lower);
    }

    /** Turns columns of X into those of Z, in place. */
    public void apply(double[][] columns, int rows) {
        for (int column = 1; column < triangle.numCols; column++) {
            for (int earlier = 0; earlier < column; earlier++) {
                double part = triangle.unsafe_get(earlier, column);
                if (part != 0) {
                    VectorMath.addMultiple(columns[column], -part, columns[earlier], rows);
                }
            }
        }
    }

    /** Turns coefficients of Z into those of X. */
    public double[] toDesign(double[] coefficients) {
        return times(inverse, coefficients);
    }

    /** Returns the standard errors of the coefficients of X, given the covariance of those of Z. */
    public double[] standardErrors(DMatrixRMaj covariance) {
        DMatrixRMaj products = CommonOps_DDRM.mult(inverse, covariance, null);
        CommonOps_DDRM.elementMult(products, inverse);
        return VectorMath.roots(CommonOps_DDRM.sumRows(products, null).data);
    }

    /** Returns columns of X of which the last is a combination of the others, or none, given the cross products of Z. */
    public int[] collinearColumns(DMatrixRMaj crossProducts) {
        double[] lengths = lengths(crossProducts);
        for (int column = 0; column < lengths.length; column++) {
            double[] parts = magnitudes(CommonOps_DDRM.extractColumn(inverse, column, null).data, lengths);
            if (Math.sqrt(crossProducts.get(column, column)) <= COLLINEAR_SHARE * max(parts)) {
                int last = column;
                return IntStream.concat(involved(parts).filter(other -> other < last), IntStream.of(last))
                        .toArray();
            }
        }
        return new int[0];
    }

    /** Returns the columns of X that a step in the coefficients of Z moves, given the largest values of Z. */
    public int[] movedBy(double[] step, double[] largest) {
        DMatrixRMaj sizes = new DMatrixRMaj(triangle.numRows, triangle.numCols);
        CommonOps_DDRM.abs(triangle, sizes);
        CommonOps_DDRM.transpose(sizes);
        return involved(magnitudes(toDesign(step), times(sizes, largest))).toArray();
    }

    public static double[] times(DMatrixRMaj matrix, double[] vector) {
        return CommonOps_DDRM.mult(matrix, DMatrixRMaj.wrap(vector.length, 1, vector), null).data;
    }

    /** Returns the lengths of the columns of X. */
    private double[] lengths(DMatrixRMaj crossProducts) {
        DMatrixRMaj products = CommonOps_DDRM.mult(crossProducts, triangle, null);
        CommonOps_DDRM.elementMult(products, triangle);
        DMatrixRMaj squares = CommonOps_DDRM.sumCols(products, null);
        CommonOps_DDRM.abs(squares);
        return VectorMath.roots(squares.data);
    }

    /** Returns the size of each part of a combination of columns. */
    public static double[] magnitudes(double[] coefficients, double[] sizes) {
        double[] parts = new double[sizes.length];
        for (int column = 0; column < parts.length; column++) {
            parts[column] = Math.abs(coefficients[column]) * sizes[column];
        }
        return parts;
    }

    private static IntStream involved(double[] parts) {
        double least = INVOLVED_SHARE * max(parts);
        return IntStream.range(0, parts.length).filter(column -> parts[column] > least);
    }

    private static double max(double[] values) {
        return VectorMath.largest(values, values.length, 0);
    }
}

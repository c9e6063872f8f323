package io.dstream.stats.internal.linalg;

import io.dstream.stats.internal.cache.RowCache;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;

/**
 * The triangle R of the QR decomposition of all rows so far, led by a column of ones. Without its first row and column, it
 * is the triangle of the centered rows. Unlike their covariance, it keeps small components accurate.
 */
public final class IncrementalQr implements RowCache.Job {
    private final int size;
    private final QRDecomposition<DMatrixRMaj> householder;
    private final DMatrixRMaj stacked;
    private final DMatrixRMaj triangle;

    public IncrementalQr(int columns) {
        size = columns + 1;
        householder = DecompositionFactory_DDRM.qr(size + RowCache.STRIP_ROWS, size);
        stacked = new DMatrixRMaj(size + RowCache.STRIP_ROWS, size);
        triangle = new DMatrixRMaj(size, size);
    }

    @Override
    public void add(double[][] columns, int rows) {
        stacked.reshape(size + rows, size);
        for (int row = 0; row < rows; row++) {
            int start = (size + row) * size;
            stacked.data[start] = 1;
            for (int column = 1; column < size; column++) {
                stacked.data[start + column] = columns[column - 1][row];
            }
        }
        absorb();
    }

    /** Adds these rows to others, and starts again with none. */
    public void moveTo(IncrementalQr total) {
        total.stacked.reshape(2 * size, size);
        CommonOps_DDRM.insert(triangle, total.stacked, size, 0);
        total.absorb();
        triangle.zero();
    }

    public double[] means() {
        return IntStream.range(1, size)
                .mapToDouble(column -> triangle.get(0, column) / triangle.get(0, 0))
                .toArray();
    }

    public DMatrixRMaj centered() {
        return CommonOps_DDRM.extract(triangle, 1, size, 1, size);
    }

    /** Takes in the rows that are stacked below the place of the triangle. */
    private void absorb() {
        CommonOps_DDRM.insert(triangle, stacked, 0, 0);
        // It reports a column of zeros as a failure, but its triangle is right all the same.
        householder.decompose(stacked);
        householder.getR(triangle, true);
    }
}

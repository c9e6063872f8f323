package io.dstream.stats.internal.linalg;

import io.dstream.stats.internal.cache.RowCache;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * The sums of the products of each pair of columns. This is the hot loop of a regression.
 *
 * <p>The compiler may not reorder a sum of doubles, so a dot product is never vectorized and waits for each addition.
 * Nine at once, three columns by three, keep the adders busy, load each value once for three products, and just fit the
 * sixteen registers. {@code Math.fma} is avoided, because it is a thousand times slower where the processor lacks it.
 */
public final class CrossProducts {
    private static final int TILE = 3;

    /** The columns to fill, and then columns of zeros up to whole tiles. */
    private final double[][] columns;

    /** The upper triangle, row by row. */
    private final double[] sums;

    public CrossProducts(int size) {
        int padded = (size + TILE - 1) / TILE * TILE;
        this.columns = new double[padded][RowCache.STRIP_ROWS];
        this.sums = new double[padded * padded];
    }

    /** Returns about the memory that those of so many columns take. */
    public static long bytes(int size) {
        return (long) Double.BYTES * size * (size + RowCache.STRIP_ROWS);
    }

    /** Returns the sums of the first columns. */
    public DMatrixRMaj matrix(int size) {
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                matrix.unsafe_set(row, column, sum(row, column));
            }
        }
        return matrix;
    }

    /** Returns the arrays to fill before {@link #addRows}. */
    public double[][] columns() {
        return columns;
    }

    public void addRows(int rows) {
        for (int left = 0; left < columns.length; left += TILE) {
            for (int right = left; right < columns.length; right += TILE) {
                addTile(left, right, rows);
            }
        }
    }

    /** Adds these sums to others, and starts again from zero. */
    public void moveTo(CrossProducts total) {
        VectorMath.addMultiple(total.sums, 1, sums, sums.length);
        Arrays.fill(sums, 0);
    }

    public double sum(int column, int other) {
        return sums[Math.min(column, other) * columns.length + Math.max(column, other)];
    }

    private void addTile(int left, int right, int rows) {
        double[] left0 = columns[left];
        double[] left1 = columns[left + 1];
        double[] left2 = columns[left + 2];
        double[] right0 = columns[right];
        double[] right1 = columns[right + 1];
        double[] right2 = columns[right + 2];
        double sum00 = 0, sum01 = 0, sum02 = 0;
        double sum10 = 0, sum11 = 0, sum12 = 0;
        double sum20 = 0, sum21 = 0, sum22 = 0;
        for (int row = 0; row < rows; row++) {
            double first = right0[row];
            double second = right1[row];
            double third = right2[row];
            double value = left0[row];
            sum00 += value * first;
            sum01 += value * second;
            sum02 += value * third;
            value = left1[row];
            sum10 += value * first;
            sum11 += value * second;
            sum12 += value * third;
            value = left2[row];
            sum20 += value * first;
            sum21 += value * second;
            sum22 += value * third;
        }
        add(left, right, sum00, sum01, sum02);
        add(left + 1, right, sum10, sum11, sum12);
        add(left + 2, right, sum20, sum21, sum22);
    }

    private void add(int left, int right, double first, double second, double third) {
        int at = left * columns.length + right;
        sums[at] += first;
        sums[at + 1] += second;
        sums[at + 2] += third;
    }
}

package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * The total risk of some rows, with their mean and their scatter about it, both weighted by risk.
 *
 * <p>The mean is kept up to date, as in Welford's method. Plain sums of squares would cancel where a term has a large
 * offset, or where one row has nearly all the risk.
 */
final class RiskSet {
    private static final double ROUNDING = 1e-12;

    final double[] mean;

    /** The lower triangle. */
    private final double[][] scatter;

    private final double[] difference;
    private boolean hasScatter;
    double risk;

    RiskSet(int size) {
        mean = new double[size];
        difference = new double[size];
        scatter = triangle(size);
    }

    /** Returns the lower triangle of a matrix of zeros, row by row. */
    static double[][] triangle(int size) {
        return IntStream.rangeClosed(1, size).mapToObj(double[]::new).toArray(double[][]::new);
    }

    /** Returns the symmetric matrix that has a lower triangle. */
    static DMatrixRMaj square(double[][] triangle) {
        DMatrixRMaj square = new DMatrixRMaj(triangle.length, triangle.length);
        for (int row = 0; row < triangle.length; row++) {
            for (int column = 0; column < triangle.length; column++) {
                square.set(row, column, triangle[Math.max(row, column)][Math.min(row, column)]);
            }
        }
        return square;
    }

    /** Adds a multiple of the products of each pair of some values to a triangle. */
    static void addProducts(double[][] triangle, double factor, double[] values) {
        for (int row = 0; row < values.length; row++) {
            VectorMath.addMultiple(triangle[row], factor * values[row], values, row + 1);
        }
    }

    /** Returns a point less the mean, in an array that is valid until this is next used. */
    double[] distanceTo(double[] point) {
        for (int term = 0; term < mean.length; term++) {
            difference[term] = point[term] - mean[term];
        }
        return difference;
    }

    void add(double[] point, double itsRisk) {
        double share = itsRisk / (risk + itsRisk);
        VectorMath.addMultiple(mean, share, distanceTo(point), mean.length);
        if (risk > 0) {
            addProducts(scatter, risk * share, difference);
            hasScatter = true;
        }
        risk += itsRisk;
    }

    /** Adds a multiple of the scatter to a triangle. */
    void addScatterTo(double[][] triangle, double factor) {
        for (int row = 0; hasScatter && row < scatter.length; row++) {
            VectorMath.addMultiple(triangle[row], factor, scatter[row], row + 1);
        }
    }

    /** Takes out a row that is not the last. */
    void remove(double[] point, double itsRisk) {
        double rest = risk - itsRisk;
        VectorMath.addMultiple(mean, -itsRisk / rest, distanceTo(point), mean.length);
        double factor = itsRisk * (risk / rest);
        addProducts(scatter, -factor, difference);
        risk = rest;
        for (int term = 0; term < mean.length; term++) {
            // What is left of a term that no longer varies is rounding, which must not pass for information.
            if (scatter[term][term] < ROUNDING * factor * difference[term] * difference[term]) {
                for (int other = 0; other < mean.length; other++) {
                    scatter[Math.max(term, other)][Math.min(term, other)] = 0;
                }
            }
        }
    }

    /** Adds other rows, with their risks multiplied by a factor. */
    void addAll(RiskSet other, double factor) {
        if (other.risk * factor > 0) {
            other.addScatterTo(scatter, factor);
            hasScatter |= other.hasScatter;
            add(other.mean, other.risk * factor);
        }
    }

    void clear() {
        for (int row = 0; hasScatter && row < scatter.length; row++) {
            Arrays.fill(scatter[row], 0);
        }
        hasScatter = false;
        risk = 0;
        Arrays.fill(mean, 0);
    }

    /** Multiplies the risk of every row. */
    void scale(double factor) {
        risk *= factor;
        for (int row = 0; hasScatter && row < scatter.length; row++) {
            for (int column = 0; column <= row; column++) {
                scatter[row][column] *= factor;
            }
        }
    }
}

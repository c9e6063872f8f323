package io.dstream.stats.internal.survival;

import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The total risk of some rows, with their mean and their scatter about it, both weighted by risk.
 *
 * <p>The mean is kept up to date, as in Welford's method. Plain sums of squares would cancel where a term has a large
 * offset, or where one row has nearly all the risk.
 */
final class RiskSet {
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

    /** Adds these rows to others, and becomes empty. */
    void moveTo(RiskSet other) {
        addScatterTo(other.scatter, 1);
        other.hasScatter |= hasScatter;
        other.add(mean, risk);
        scale(0);
        hasScatter = false;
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

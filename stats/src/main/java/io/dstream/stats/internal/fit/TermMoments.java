package io.dstream.stats.internal.fit;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The weighted means and standard deviations of the columns of a design, by which a penalty is free of their units.
 *
 * @param means one for each column
 * @param deviations the same, with the total weight as the divisor, and zero where a column varies only by rounding
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record TermMoments(double[] means, double[] deviations) {
    private static final double ROUNDING = 1e-11;

    public static TermMoments of(RowCache cache, Covariates covariates, DesignMatrix design, double totalWeight) {
        double[] means = sums(cache, covariates, design, new double[design.size()], false);
        Arrays.setAll(means, column -> means[column] / totalWeight);
        double[] deviations = sums(cache, covariates, design, means, true);
        Arrays.setAll(deviations, column -> {
            double deviation = Math.sqrt(deviations[column] / totalWeight);
            return deviation <= ROUNDING * Math.abs(means[column]) ? 0 : deviation;
        });
        return new TermMoments(means, deviations);
    }

    /** Returns the columns that are zero, or do not vary and follow another such, which is as a rule the intercept. */
    public BitSet redundant() {
        BitSet redundant = new BitSet();
        boolean hasConstant = false;
        for (int column = 0; column < means.length; column++) {
            if (deviations[column] == 0) {
                redundant.set(column, hasConstant || means[column] == 0);
                hasConstant |= means[column] != 0;
            }
        }
        return redundant;
    }

    public TermMoments without(BitSet dropped) {
        return new TermMoments(without(means, dropped), without(deviations, dropped));
    }

    private static double[] without(double[] values, BitSet dropped) {
        return IntStream.range(0, values.length)
                .filter(column -> !dropped.get(column))
                .mapToDouble(column -> values[column])
                .toArray();
    }

    private static double[] sums(
            RowCache cache, Covariates covariates, DesignMatrix design, double[] centers, boolean ofSquares) {
        int size = design.size();
        class Block implements RowCache.Job {
            final double[][] columns = new double[size][RowCache.STRIP_ROWS];
            final double[] sums = new double[size];

            @Override
            public void add(double[][] cached, int count) {
                covariates.expand(design, cached, count, columns);
                double[] weights = covariates.weights(cached);
                for (int column = 0; column < size; column++) {
                    double[] values = columns[column];
                    double sum = 0;
                    for (int row = 0; row < count; row++) {
                        double distance = values[row] - centers[column];
                        sum += weights[row] * (ofSquares ? distance * distance : distance);
                    }
                    sums[column] += sum;
                }
            }
        }
        double[] total = new double[size];
        cache.fold(cache.columns(), 1, (long) Double.BYTES * size * RowCache.STRIP_ROWS, Block::new, block -> {
            VectorMath.addMultiple(total, 1, block.sums, size);
            Arrays.fill(block.sums, 0);
        });
        return total;
    }
}

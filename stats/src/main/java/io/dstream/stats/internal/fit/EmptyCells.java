package io.dstream.stats.internal.fit;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.linalg.CrossProducts;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds the terms of interactions that cannot be estimated because some levels never meet, or meet too few values of a
 * number. Such a column is zero or, if the empty cell has a reference level, a combination of earlier ones.
 *
 * <p>Each number is replaced by a hash of itself. That keeps just the dependences that come of which values meet, and makes
 * the cross products so well conditioned that one pass finds them all.
 */
public final class EmptyCells {
    /** What rounding may leave of a dependent column's sum of squares, for each row. */
    private static final double ROUNDING = 1e-12;

    private static final int SAMPLE_STRIDE = 16;

    /** Any large odd number, so that two variables hash a value differently. */
    private static final long SALT_SPREAD = 0x2545F4914F6CDD1DL;

    private EmptyCells() {}

    /** Returns the columns of a design to leave out. As in R, they are the last of those that depend on one another. */
    public static BitSet find(RowCache cache, Covariates covariates, DesignMatrix design) {
        if (IntStream.range(0, design.size()).noneMatch(design::isInteractionWithLevels)) {
            return new BitSet();
        }
        BitSet ofSample = dependent(cache, covariates, design, SAMPLE_STRIDE);
        return ofSample.isEmpty() ? ofSample : dependent(cache, covariates, design, 1);
    }

    private static BitSet dependent(RowCache cache, Covariates covariates, DesignMatrix design, int stride) {
        int size = design.size();
        int[] numeric = covariates.numericColumns();
        class Block implements RowCache.Job {
            final CrossProducts products = new CrossProducts(size);

            @Override
            public void add(double[][] cached, int count) {
                for (int column : numeric) {
                    scramble(cached[column], count, column);
                }
                covariates.expand(design, cached, count, products.columns());
                products.addRows(count);
            }
        }
        CrossProducts total = new CrossProducts(size);
        cache.fold(
                cache.columns(), stride, CrossProducts.bytes(size), Block::new, block -> block.products.moveTo(total));

        double[][] rest = total.matrix(size).get2DData();
        BitSet dependent = new BitSet();
        for (int column = 0; column < size; column++) {
            double pivot = rest[column][column];
            if (pivot <= ROUNDING * (double) cache.rows()) {
                dependent.set(column, design.isInteractionWithLevels(column));
                continue;
            }
            for (int later = column + 1; later < size; later++) {
                VectorMath.addMultiple(rest[later], -rest[later][column] / pivot, rest[column], size);
            }
        }
        return dependent;
    }

    /** Zero stays zero, and the others spread from -1 to 1. */
    private static void scramble(double[] values, int count, int salt) {
        for (int row = 0; row < count; row++) {
            long seed = Double.doubleToRawLongBits(values[row]) + salt * SALT_SPREAD;
            values[row] = values[row] == 0 ? 0 : 2 * new SplittableRandom(seed).nextDouble() - 1;
        }
    }
}

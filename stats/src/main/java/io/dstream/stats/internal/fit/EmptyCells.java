package io.dstream.stats.internal.fit;

import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.Constraint;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.linalg.CrossProducts;
import io.dstream.stats.internal.linalg.Elimination;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The terms of interactions that cannot be estimated because some levels never meet, or meet too few values of a
 * number. Such a column is zero or, if the empty cell has a reference level, a combination of earlier ones.
 *
 * <p>To find them, each number is replaced by a hash of itself. That keeps just the dependences that come of which values meet,
 * and makes the cross products so well conditioned that one pass finds them all.
 *
 * @param dropped the columns of the design to leave out. As in R, they are the last of those that depend on one another.
 * @param constraints for each of them, how it depends on the others
 */
public record EmptyCells(BitSet dropped, List<Constraint> constraints) {
    /** What rounding may leave of a dependent column's sum of squares, for each row. */
    private static final double ROUNDING = 1e-12;

    /** The same as a share of that sum, for numbers that are not hashed. */
    private static final double RELATIVE_ROUNDING = 1e-14;

    /** A hashed column with a smaller factor takes no part in a dependence. */
    private static final double SMALLEST_FACTOR = 1e-8;

    private static final int SAMPLE_STRIDE = 16;

    /** Any large odd number, so that two variables hash a value differently. */
    private static final long SALT_SPREAD = 0x2545F4914F6CDD1DL;

    public static EmptyCells find(RowCache cache, Covariates covariates, DesignMatrix design) {
        if (IntStream.range(0, design.size()).noneMatch(design::isInteractionWithLevels)
                || dropped(hashed(cache, covariates, design, SAMPLE_STRIDE), design)
                        .isEmpty()) {
            return new EmptyCells(new BitSet(), List.of());
        }
        Elimination hashed = hashed(cache, covariates, design, 1);
        BitSet dropped = dropped(hashed, design);
        if (dropped.isEmpty()) {
            return new EmptyCells(dropped, List.of());
        }
        CrossProducts actual = products(cache, covariates, design, 1, new int[0]);
        return new EmptyCells(
                dropped,
                dropped.stream()
                        .mapToObj(column -> constraint(hashed.dependence(column), actual, design))
                        .toList());
    }

    /** Returns what a user is told of them, given the design that they were found in. */
    public String notice(DesignMatrix design) {
        return "There is no estimate for "
                + Messages.list(dropped.stream().mapToObj(design.names()::get).toList())
                + ", which earlier terms span, as when a cell of an interaction is empty."
                + " A row in such a cell gets no prediction.";
    }

    private static BitSet dropped(Elimination hashed, DesignMatrix design) {
        BitSet dropped = new BitSet();
        hashed.dependent().filter(design::isInteractionWithLevels).forEach(dropped::set);
        return dropped;
    }

    private static Elimination hashed(RowCache cache, Covariates covariates, DesignMatrix design, int stride) {
        CrossProducts products = products(cache, covariates, design, stride, covariates.numericColumns());
        return new Elimination(products.matrix(design.size()).get2DData(), column -> ROUNDING * (double) cache.rows());
    }

    /** The hashes tell which columns take part, and the actual values by what factors. */
    private static Constraint constraint(double[] ofHashes, CrossProducts actual, DesignMatrix design) {
        BitSet others = new BitSet();
        others.set(0, design.size());
        int[] parts = IntStream.range(0, ofHashes.length)
                .filter(column -> Math.abs(ofHashes[column]) > SMALLEST_FACTOR)
                .toArray();
        double[][] products = new double[parts.length][];
        for (int index = 0; index < parts.length; index++) {
            int column = parts[index];
            others.clear(column);
            products[index] = IntStream.of(parts)
                    .mapToDouble(other -> actual.sum(column, other))
                    .toArray();
        }
        Elimination among =
                new Elimination(products, index -> RELATIVE_ROUNDING * actual.sum(parts[index], parts[index]));
        return new Constraint(design.without(others), among.dependence(parts.length - 1));
    }

    private static CrossProducts products(
            RowCache cache, Covariates covariates, DesignMatrix design, int stride, int[] toHash) {
        int size = design.size();
        class Block implements RowCache.Job {
            final CrossProducts products = new CrossProducts(size);

            @Override
            public void add(double[][] cached, int count) {
                for (int column : toHash) {
                    scramble(cached[column], count, column);
                }
                covariates.expand(design, cached, count, products.columns());
                products.addRows(count);
            }
        }
        CrossProducts total = new CrossProducts(size);
        cache.fold(
                cache.columns(), stride, CrossProducts.bytes(size), Block::new, block -> block.products.moveTo(total));
        return total;
    }

    /** Zero stays zero, and the others spread from -1 to 1. */
    private static void scramble(double[] values, int count, int salt) {
        for (int row = 0; row < count; row++) {
            long seed = Double.doubleToRawLongBits(values[row]) + salt * SALT_SPREAD;
            values[row] = values[row] == 0 ? 0 : 2 * new SplittableRandom(seed).nextDouble() - 1;
        }
    }
}

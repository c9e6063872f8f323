package io.dstream.stats.internal.encode.fit;

import java.util.Arrays;

/** The number and the sum of the targets, for each level and fold. */
final class FoldTotals {
    static final int NO_FOLD = -1;

    private static final int COUNT = 0;
    private static final int SUM = 1;

    private final int folds;

    /** A count and a sum side by side, so that a row touches one line of cache. */
    private double[] cells = {};

    FoldTotals(int folds) {
        this.folds = folds;
    }

    int folds() {
        return folds;
    }

    /** Adds the targets that are not NaN. */
    void add(int[] levels, int levelCount, int[] foldOfRow, double[] targets, int size) {
        int needed = Math.multiplyExact(levelCount, 2 * folds);
        if (cells.length < needed) {
            cells = Arrays.copyOf(cells, Math.max(needed, cells.length + cells.length / 2));
        }
        for (int row = 0; row < size; row++) {
            if (!Double.isNaN(targets[row])) {
                int cell = 2 * (levels[row] * folds + foldOfRow[row]);
                cells[cell + COUNT]++;
                cells[cell + SUM] += targets[row];
            }
        }
    }

    /** Returns the mean of a level outside one fold, or NaN if it has no rows there. */
    double mean(int level, int leftOut) {
        return total(level, leftOut, SUM) / total(level, leftOut, COUNT);
    }

    /** Returns that mean as if there were so many more rows at a prior. Of no rows, it is the prior. */
    double smoothedMean(int level, int leftOut, double smoothing, double prior) {
        double count = total(level, leftOut, COUNT);
        return count == 0 ? prior : (total(level, leftOut, SUM) + smoothing * prior) / (count + smoothing);
    }

    private double total(int level, int leftOut, int part) {
        double total = 0;
        for (int fold = 0; fold < folds; fold++) {
            total += fold == leftOut ? 0 : cells[2 * (level * folds + fold) + part];
        }
        return total;
    }
}

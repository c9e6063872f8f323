package io.dstream.stats.internal.cache;

import java.util.Arrays;
import java.util.List;

/** The levels of a cached column. The cache numbers them as they came, and a design in their sorted order. */
public final class CachedLevels {
    private final int column;
    private final List<String> texts;
    private final double[] ranks;

    CachedLevels(int column, int[] order, List<String> texts) {
        this.column = column;
        this.texts = texts;
        this.ranks = new double[Arrays.stream(order).max().orElse(0) + 1];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
        }
    }

    public List<String> texts() {
        return texts;
    }

    /** Replaces the cache's numbers by the design's, if the column is among those read. */
    public void renumber(double[][] columns, int rows) {
        if (column < columns.length) {
            double[] values = columns[column];
            for (int row = 0; row < rows; row++) {
                values[row] = ranks[(int) values[row]];
            }
        }
    }
}

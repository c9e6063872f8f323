package io.dstream.stats.internal.encode;

/**
 * Deals rows into folds by their numbers alone. Each round gives every fold a row, and starts at a fold that is as good
 * as random, so that data with a period does not keep a level to one fold.
 */
public final class Folds {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final int count;
    private int[] folds = {};

    public Folds(int count) {
        this.count = count;
    }

    /** Returns the fold of each of some consecutive rows, valid until the next call. */
    public int[] of(long firstRow, int rows) {
        folds = folds.length < rows ? new int[rows] : folds;
        long round = firstRow / count;
        int turn = (int) (firstRow % count);
        for (int row = 0; count > 1 && row < rows; round++, turn = 0) {
            int start = start(round);
            for (; turn < count && row < rows; turn++) {
                folds[row++] = start + turn < count ? start + turn : start + turn - count;
            }
        }
        return folds;
    }

    private int start(long round) {
        long mixed = round * MIXER;
        mixed = (mixed ^ (mixed >>> Integer.SIZE)) * MIXER;
        return (int) (((mixed >>> Integer.SIZE) * count) >>> Integer.SIZE);
    }
}

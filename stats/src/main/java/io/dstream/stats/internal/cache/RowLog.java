package io.dstream.stats.internal.cache;

import io.dstream.Run;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** A {@link RowCache} that is written and read a row at a time, for passes in which each row needs those before it. */
public final class RowLog implements AutoCloseable {
    private final RowCache cache;
    private final Run run;
    private final double[][] strip;
    private int filled;

    public RowLog(int columns, Run run) {
        this.cache = new RowCache(columns, run);
        this.run = run;
        this.strip = new double[columns][RowCache.STRIP_ROWS];
    }

    /** Adds a row: an array of values, and then more. */
    public void add(double[] values, double... more) {
        for (int column = 0; column < strip.length; column++) {
            strip[column][filled] = column < values.length ? values[column] : more[column - values.length];
        }
        if (++filled == RowCache.STRIP_ROWS) {
            cache.append(strip, filled);
            filled = 0;
        }
    }

    /** Ends the writing. */
    public void finish() {
        cache.append(strip, filled);
        cache.finish();
    }

    /** Gives the finished rows sorted by some columns, ties in their order, in an array that is used again. */
    public void forEachSorted(List<CacheSort.Key> order, Consumer<double[]> action) {
        double[] values = new double[strip.length];
        CacheSort.read(cache, order, UnaryOperator.identity(), run, (columns, rows) -> {
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < values.length; column++) {
                    values[column] = columns[column][row];
                }
                action.accept(values);
            }
        });
    }

    /** Returns a cursor after the last of the finished rows. */
    public Backward backward() {
        return new Backward();
    }

    @Override
    public void close() {
        cache.close();
    }

    /** Reads the rows from last to first. */
    public final class Backward {
        private final double[][] block = new double[strip.length][0];
        private final LongConsumer readBlock = cache.reader(this::hold);
        private long blocksLeft = cache.blockCount();
        private int rowsLeft;

        private void hold(double[][] columns, int rows) {
            for (int column = 0; column < block.length; column++) {
                if (block[column].length < rowsLeft + rows) {
                    block[column] = Arrays.copyOf(block[column], 2 * rowsLeft + rows);
                }
                System.arraycopy(columns[column], 0, block[column], rowsLeft, rows);
            }
            rowsLeft += rows;
        }

        /** Fills an array with the row before, if there is one. */
        public boolean previous(double[] values) {
            if (rowsLeft == 0) {
                if (blocksLeft == 0) {
                    return false;
                }
                readBlock.accept(--blocksLeft);
            }
            rowsLeft--;
            for (int column = 0; column < block.length; column++) {
                values[column] = block[column][rowsLeft];
            }
            return true;
        }
    }
}

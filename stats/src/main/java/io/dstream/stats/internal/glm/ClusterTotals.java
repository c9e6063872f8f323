package io.dstream.stats.internal.glm;

import io.dstream.Run;
import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.cache.RowLog;
import io.dstream.stats.internal.linalg.CrossProducts;
import java.util.Arrays;
import java.util.List;

/**
 * The cross products of the clusters' totals of some columns, in fixed memory. Each cluster has one place in a table, and
 * pushes whichever is there out to a log, whose sort brings the parts of each together. The size of the table does not
 * depend on the budget, so neither do the digits.
 */
final class ClusterTotals implements AutoCloseable {
    private static final int TABLE_VALUES = 1 << 18;

    private final int size;
    private final double[] owners;
    private final double[] partials;
    private final double[] part;
    private final RowLog log;
    private final CrossProducts products;
    private double current = Double.NaN;
    private long clusters;

    ClusterTotals(int size, long rows, Run run) {
        // An odd number of places spreads keys that are multiples of a power of two.
        int places = (int) Math.min(rows, TABLE_VALUES / (size + 1)) | 1;
        this.size = size;
        this.owners = new double[places];
        this.partials = new double[places * size];
        this.part = new double[size];
        this.log = new RowLog(size + 1, run);
        this.products = new CrossProducts(size);
        Arrays.fill(owners, Double.NaN);
    }

    /** Takes the first rows of the columns, with the whole number that stands for each one's cluster. */
    void add(double[] keys, double[][] columns, int rows) {
        for (int row = 0; row < rows; row++) {
            int place = Math.floorMod((long) keys[row], owners.length);
            if (owners[place] != keys[row]) {
                evict(place);
                owners[place] = keys[row];
            }
            for (int column = 0; column < size; column++) {
                partials[place * size + column] += columns[column][row];
            }
        }
    }

    CrossProducts finish() {
        for (int place = 0; place < owners.length; place++) {
            evict(place);
        }
        log.finish();
        log.forEachSorted(List.of(CacheSort.Key.ascending(size)), this::addPart);
        products.addRows(lastRow() + 1);
        return products;
    }

    long clusters() {
        return clusters;
    }

    private void evict(int place) {
        if (!Double.isNaN(owners[place])) {
            System.arraycopy(partials, place * size, part, 0, size);
            log.add(part, owners[place]);
            Arrays.fill(partials, place * size, (place + 1) * size, 0);
        }
    }

    private void addPart(double[] logged) {
        boolean isNew = logged[size] != current;
        if (isNew) {
            if (clusters > 0 && clusters % RowCache.STRIP_ROWS == 0) {
                products.addRows(RowCache.STRIP_ROWS);
            }
            current = logged[size];
            clusters++;
        }
        int row = lastRow();
        for (int column = 0; column < size; column++) {
            double[] totals = products.columns()[column];
            totals[row] = logged[column] + (isNew ? 0 : totals[row]);
        }
    }

    /** Returns the row of the strip that holds the current cluster. */
    private int lastRow() {
        return (int) ((clusters - 1) % RowCache.STRIP_ROWS);
    }

    @Override
    public void close() {
        log.close();
    }
}

package io.dstream.stats.internal.cox;

import io.dstream.Run;
import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.RowLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Counts, in several series of weighted values, the pairs of an event and an earlier value, and those in which the earlier is
 * lower. Equal values count a half.
 *
 * <p>A batch that fits in memory counts its own pairs with a Fenwick tree over the ranks of its values. The batches of a
 * longer series are also logged. That log is sorted by value, and a tree over the batches counts the pairs between them.
 */
final class PairCounter implements AutoCloseable {
    private static final int BATCH = 1 << 14;

    // The columns of the log.
    private static final int SERIES = 0;
    private static final int VALUE = 1;
    private static final int BATCH_NUMBER = 2;
    private static final int WEIGHT = 3;
    private static final int EVENT_WEIGHT = 4;

    double pairs;
    double concordant;

    private final RowLog log;
    private final double[] logged = new double[EVENT_WEIGHT + 1];
    private double[] values = {};
    private double[] weights = {};
    private boolean[] isEvent = {};
    private double[] distinct = {};
    private double[] weightAtRank = {};
    private double[] eventsAtRank = {};
    private final FenwickTree tree = new FenwickTree();
    private int size;
    private double seriesWeight;
    private int batch;

    /** The batches of each series that was logged. */
    private final List<Integer> batches = new ArrayList<>();

    PairCounter(Run run) {
        log = new RowLog(logged.length, run);
    }

    /** Takes the next value. A negative weight takes an earlier one back. */
    void add(double value, double weight, boolean event) {
        if (size == BATCH) {
            logBatch(countBatch());
        } else if (size == values.length) {
            grow(Math.max(2 * size, 1));
        }
        // This makes -0.0 the same as 0.0.
        values[size] = value + 0.0;
        weights[size] = weight;
        isEvent[size++] = event;
        pairs += event ? weight * seriesWeight : 0;
        seriesWeight += weight;
    }

    private void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
        weights = Arrays.copyOf(weights, capacity);
        isEvent = Arrays.copyOf(isEvent, capacity);
        distinct = new double[capacity];
        weightAtRank = new double[capacity];
        eventsAtRank = new double[capacity];
    }

    void endSeries() {
        if (batch > 0) {
            logBatch(countBatch());
            batches.add(batch);
        } else if (size > 1) {
            countBatch();
        }
        size = 0;
        batch = 0;
        seriesWeight = 0;
    }

    /** Returns the number of distinct values. */
    private int countBatch() {
        System.arraycopy(values, 0, distinct, 0, size);
        Arrays.sort(distinct, 0, size);
        int ranks = 1;
        for (int index = 1; index < size; index++) {
            if (distinct[index] != distinct[ranks - 1]) {
                distinct[ranks++] = distinct[index];
            }
        }
        tree.clear(ranks);
        Arrays.fill(weightAtRank, 0, ranks, 0);
        Arrays.fill(eventsAtRank, 0, ranks, 0);
        for (int index = 0; index < size; index++) {
            int rank = Arrays.binarySearch(distinct, 0, ranks, values[index]);
            if (isEvent[index]) {
                concordant += weights[index] * (tree.sumBelow(rank) + weightAtRank[rank] / 2);
                eventsAtRank[rank] += weights[index];
            }
            tree.add(rank, weights[index]);
            weightAtRank[rank] += weights[index];
        }
        return ranks;
    }

    private void logBatch(int ranks) {
        logged[SERIES] = batches.size();
        logged[BATCH_NUMBER] = batch++;
        for (int rank = 0; rank < ranks; rank++) {
            logged[VALUE] = distinct[rank];
            logged[WEIGHT] = weightAtRank[rank];
            logged[EVENT_WEIGHT] = eventsAtRank[rank];
            log.add(logged);
        }
        size = 0;
    }

    /** Adds the pairs between batches, after the last series. */
    void finish() {
        if (batches.isEmpty()) {
            return;
        }
        log.finish();
        log.forEachSorted(List.of(CacheSort.Key.ascending(SERIES), CacheSort.Key.ascending(VALUE)), new Consumer<>() {
            private double series = -1;
            private double value;

            /** The weight of this value in earlier batches, which the tree holds too. */
            private double equal;

            @Override
            public void accept(double[] row) {
                if (row[SERIES] != series || row[VALUE] != value) {
                    if (row[SERIES] != series) {
                        tree.clear(batches.get((int) row[SERIES]));
                    }
                    series = row[SERIES];
                    value = row[VALUE];
                    equal = 0;
                }
                concordant += row[EVENT_WEIGHT] * (tree.sumBelow((int) row[BATCH_NUMBER]) - equal / 2);
                tree.add((int) row[BATCH_NUMBER], row[WEIGHT]);
                equal += row[WEIGHT];
            }
        });
    }

    @Override
    public void close() {
        log.close();
    }

    private static final class FenwickTree {
        private double[] sums = {};
        private int size;

        void clear(int positions) {
            size = positions;
            sums = sums.length > size ? sums : new double[size + 1];
            Arrays.fill(sums, 0, size + 1, 0);
        }

        void add(int position, double weight) {
            for (int node = position + 1; node <= size; node += Integer.lowestOneBit(node)) {
                sums[node] += weight;
            }
        }

        double sumBelow(int position) {
            double sum = 0;
            for (int node = position; node > 0; node -= Integer.lowestOneBit(node)) {
                sum += sums[node];
            }
            return sum;
        }
    }
}

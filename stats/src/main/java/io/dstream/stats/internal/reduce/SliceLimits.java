package io.dstream.stats.internal.reduce;

import io.dstream.Run;
import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.RowCache;
import java.util.Set;
import java.util.TreeSet;

/** Cuts the first column of a cache at its exact quantiles, through the sort that spills. */
final class SliceLimits implements RowCache.Job {
    private final int slices;
    private final long rows;
    private final Set<Double> quantiles = new TreeSet<>();
    private final Set<Double> firstValues = new TreeSet<>();
    private double greatest = Double.NaN;
    private double secondGreatest = Double.NaN;
    private long rank;
    private int nextSlice = 1;

    private SliceLimits(int slices, long rows) {
        this.slices = slices;
        this.rows = rows;
    }

    /** Returns the greatest value of each slice but the last. No slice is empty, and few enough values get one each. */
    static double[] of(RowCache cache, int slices, Run run) {
        SliceLimits limits = new SliceLimits(slices, cache.rows());
        CacheSort.readFirstColumn(cache, run, limits);
        return limits.result();
    }

    @Override
    public void add(double[][] sorted, int count) {
        for (int row = 0; row < count; row++) {
            double value = sorted[0][row] + 0.0;
            if (value != greatest) {
                secondGreatest = greatest;
                greatest = value;
                if (firstValues.size() <= slices) {
                    firstValues.add(value);
                }
            }
            for (rank++; nextSlice < slices && rank * slices >= nextSlice * rows; nextSlice++) {
                quantiles.add(value);
            }
        }
    }

    private double[] result() {
        Set<Double> limits = firstValues.size() <= slices ? firstValues : quantiles;
        // A limit at the greatest value would leave the last slice empty.
        if (limits.remove(greatest) && !Double.isNaN(secondGreatest)) {
            limits.add(secondGreatest);
        }
        return limits.stream().mapToDouble(Double::doubleValue).toArray();
    }
}

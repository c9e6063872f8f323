package io.dstream.stats.internal.reduce;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.linalg.IncrementalQr;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** Sliced inverse regression: the eigenvectors of the covariance of the slices' means, relative to that of all rows. */
public record SirAnalysis(String response, List<String> columns, int slices) implements SupervisedAnalysis {
    private static final int MAX_SLICES = 1000;

    public SirAnalysis {
        if (slices < 2 || slices > MAX_SLICES) {
            throw new PlanException("There must be from 2 to " + MAX_SLICES + " slices, not " + slices + ".");
        }
    }

    @Override
    public boolean needsLevels() {
        return false;
    }

    @Override
    public List<String> scoreNames(Schema input) {
        return scoreNames(names(input).size());
    }

    private static List<String> scoreNames(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "sir" + number)
                .toList();
    }

    @Override
    public Found find(RowCache cache, @Nullable CachedLevels levels, List<String> names, Run run) {
        double[] limits = levels == null
                ? SliceLimits.of(cache, slices, run)
                : IntStream.range(0, levels.texts().size() - 1).asDoubleStream().toArray();
        if (limits.length == 0) {
            throw new DataException(Diagnostic.of("The response " + Messages.quote(response)
                            + " has only one value, so there is nothing to slice.")
                    .inColumn(response));
        }
        int size = names.size();
        long jobBytes = (long) Double.BYTES * size * (3L * (size + RowCache.STRIP_ROWS) + limits.length);
        if (jobBytes > MemoryBudget.of(run).step()) {
            throw MemoryBudget.of(run)
                    .exceeded(
                            "The table of the slices' means",
                            MemoryBudget.of(run).step(),
                            "Use fewer slices or columns");
        }
        double[] origin = new double[size];
        cache.reader((strip, rows) -> Arrays.setAll(origin, column -> strip[column + 1][0]))
                .accept(0);
        SliceSums all = new SliceSums(limits, levels, origin);
        cache.fold(size + 1, 1, jobBytes, () -> new SliceSums(limits, levels, origin), block -> block.moveTo(all));
        Whitening whitening = new Whitening(all.moments, cache.rows(), names);
        return new Found(
                Loadings.boxed(all.moments.means()),
                whitening.directions(
                        whitening.products(all.weightedMeans(cache.rows())),
                        scoreNames(Math.min(size, limits.length))));
    }

    @Override
    public String describe() {
        return "sir of " + String.join(", ", columns) + " by " + response;
    }

    /** The moments of all rows, and for each slice its sums, measured from one row so that a large offset costs no digits. */
    private static final class SliceSums implements RowCache.Job {
        private final double[] limits;
        private final @Nullable CachedLevels levels;
        private final double[] origin;
        private final IncrementalQr moments;
        private final double[] counts;
        private final double[][] sums;
        private final int[] sliceOfRow = new int[RowCache.STRIP_ROWS];

        SliceSums(double[] limits, @Nullable CachedLevels levels, double[] origin) {
            this.limits = limits;
            this.levels = levels;
            this.origin = origin;
            this.moments = new IncrementalQr(origin.length);
            this.counts = new double[limits.length + 1];
            this.sums = new double[origin.length][counts.length];
        }

        @Override
        public void add(double[][] strip, int rows) {
            if (levels != null) {
                levels.renumber(strip, rows);
            }
            for (int row = 0; row < rows; row++) {
                // Adding zero turns -0.0, which the search would put first, into 0.0.
                int found = Arrays.binarySearch(limits, strip[0][row] + 0.0);
                sliceOfRow[row] = found < 0 ? ~found : found;
                counts[sliceOfRow[row]]++;
            }
            for (int column = 0; column < sums.length; column++) {
                double[] values = strip[column + 1];
                for (int row = 0; row < rows; row++) {
                    sums[column][sliceOfRow[row]] += values[row] - origin[column];
                }
            }
            moments.add(Arrays.copyOfRange(strip, 1, strip.length), rows);
        }

        void moveTo(SliceSums total) {
            moments.moveTo(total.moments);
            move(counts, total.counts);
            for (int column = 0; column < sums.length; column++) {
                move(sums[column], total.sums[column]);
            }
        }

        private static void move(double[] from, double[] to) {
            VectorMath.addMultiple(to, 1, from, from.length);
            Arrays.fill(from, 0);
        }

        /** Returns a row for each slice: how far its mean is from that of all rows, times the root of its share. */
        DMatrixRMaj weightedMeans(long rows) {
            DMatrixRMaj means = new DMatrixRMaj(counts.length, sums.length);
            for (int column = 0; column < sums.length; column++) {
                double mean = Arrays.stream(sums[column]).sum() / (double) rows;
                for (int slice = 0; slice < counts.length; slice++) {
                    means.set(
                            slice,
                            column,
                            (sums[column][slice] / counts[slice] - mean) * Math.sqrt(counts[slice] / (double) rows));
                }
            }
            return means;
        }
    }
}

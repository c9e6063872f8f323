package io.dstream.stats.internal.reduce;

import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.linalg.IncrementalQr;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.DirectionsFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/** The difference between the means of two groups, and the eigenvectors of that between their covariances, relative to that of all rows. */
public record DocAnalysis(String response, List<String> columns) implements SupervisedAnalysis {
    private static final String MEAN = "doc_mean";

    @Override
    public boolean needsLevels() {
        return true;
    }

    @Override
    public List<String> scoreNames(Schema input) {
        return Stream.concat(Stream.of(MEAN), covarianceNames(names(input).size()).stream())
                .toList();
    }

    private static List<String> covarianceNames(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "doc" + number)
                .toList();
    }

    @Override
    public Found find(RowCache cache, @Nullable CachedLevels levels, List<String> names, Run run) {
        CachedLevels two = requireTwo(Objects.requireNonNull(levels), run);
        int size = names.size();
        Groups groups = new Groups(two, size);
        long jobBytes = 7L * Double.BYTES * size * (size + RowCache.STRIP_ROWS);
        cache.fold(size + 1, 1, jobBytes, () -> new Groups(two, size), block -> block.moveTo(groups));

        double[] difference = groups.moments[1].means();
        VectorMath.addMultiple(difference, -1, groups.moments[0].means(), size);
        DMatrixRMaj first = groups.root(0);
        DMatrixRMaj second = groups.root(1);
        IncrementalQr all = groups.moments[0];
        groups.moments[1].moveTo(all);
        Whitening whitening = new Whitening(all, cache.rows(), names);
        List<DirectionsFit.Direction> directions = new ArrayList<>();
        directions.add(new DirectionsFit.Direction(MEAN, Double.NaN, Loadings.boxed(whitening.solve(difference))));
        directions.addAll(whitening.directions(
                CommonOps_DDRM.subtract(whitening.products(second), whitening.products(first), null),
                covarianceNames(size)));
        return new Found(Loadings.boxed(all.means()), List.copyOf(directions));
    }

    private CachedLevels requireTwo(CachedLevels levels, Run run) {
        List<String> texts = levels.texts();
        if (texts.size() != 2) {
            throw new DataException(
                    Diagnostic.of("doc compares two groups, but " + Messages.quote(response) + " has " + texts.size()
                                    + ": " + Messages.list(texts) + ". Make a column of a condition first, or use sir.")
                            .inColumn(response));
        }
        run.notice("The differences are of the rows where " + Messages.quote(response) + " is "
                + Messages.quote(texts.get(1)) + " less those where it is " + Messages.quote(texts.get(0)) + ".");
        return levels;
    }

    @Override
    public String describe() {
        return "doc of " + String.join(", ", columns) + " by " + response;
    }

    /** The moments of each group. */
    private static final class Groups implements RowCache.Job {
        private final CachedLevels levels;
        private final IncrementalQr[] moments;
        private final long[] counts = new long[2];
        private final Selection members = new Selection();
        private final double[][] gathered;

        Groups(CachedLevels levels, int size) {
            this.levels = levels;
            this.moments = new IncrementalQr[] {new IncrementalQr(size), new IncrementalQr(size)};
            this.gathered = new double[size][RowCache.STRIP_ROWS];
        }

        @Override
        public void add(double[][] strip, int rows) {
            levels.renumber(strip, rows);
            addGroup(0, strip, rows);
            addGroup(1, strip, rows);
        }

        private void addGroup(int group, double[][] strip, int rows) {
            members.selectAll(rows);
            members.keepIf(row -> strip[0][row] == group);
            for (int column = 0; column < gathered.length; column++) {
                for (int index = 0; index < members.size(); index++) {
                    gathered[column][index] = strip[column + 1][members.get(index)];
                }
            }
            moments[group].add(gathered, members.size());
            counts[group] += members.size();
        }

        void moveTo(Groups total) {
            for (int group = 0; group < 2; group++) {
                moments[group].moveTo(total.moments[group]);
                total.counts[group] += counts[group];
                counts[group] = 0;
            }
        }

        /** Returns a matrix whose sums of products are the covariance of a group. */
        DMatrixRMaj root(int group) {
            DMatrixRMaj root = moments[group].centered();
            CommonOps_DDRM.divide(root, Math.sqrt((double) counts[group]));
            return root;
        }
    }
}

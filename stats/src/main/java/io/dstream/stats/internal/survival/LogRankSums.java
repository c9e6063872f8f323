package io.dstream.stats.internal.survival;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.stats.internal.design.DistinctKeys;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;

/** The events of each group, observed and expected, summed over times that come latest first. */
public final class LogRankSums {
    private long[] rows = {};
    private long[] observed = {};
    private double[] expected = {};
    private long[] atRisk = {};

    /** Minus the covariance of each group's events with those of each earlier group. A variance is the sum of these. */
    private double[][] overlaps = {};

    private long allAtRisk;
    private long tied;

    /**
     * A chi-squared statistic.
     *
     * @param value the statistic
     * @param freedom its degrees of freedom
     */
    public record ChiSquared(double value, int freedom) {}

    private LogRankSums() {}

    /** Reads counts that are sorted by stratum and falling time: the strata, the time, the groups, the events, and all who leave. */
    public static LogRankSums of(Dstream counts, int strataColumns, DistinctKeys groups, Run run) {
        LogRankSums sums = new LogRankSums();
        KeyChanges strata = KeyChanges.ofFirst(strataColumns);
        KeyChanges times = KeyChanges.ofFirst(strataColumns + 1);
        while (counts.next()) {
            Chunk chunk = counts.chunk();
            int[] numbers = groups.number(chunk);
            sums.makeRoom(groups.size(), MemoryBudget.of(run));
            boolean[] isNewStratum = strata.next(chunk);
            boolean[] isNewTime = times.next(chunk);
            LongColumn events = chunk.column(counts.numVar() - 2).asLongs();
            LongColumn leaving = chunk.column(counts.numVar() - 1).asLongs();
            for (int row = 0; row < chunk.size(); row++) {
                if (isNewTime[row]) {
                    sums.endTime();
                }
                if (isNewStratum[row]) {
                    Arrays.fill(sums.atRisk, 0);
                    sums.allAtRisk = 0;
                }
                sums.add(numbers[row], events.raw(row), leaving.raw(row));
            }
        }
        sums.endTime();
        groups.finish();
        return sums;
    }

    private void makeRoom(int groups, MemoryBudget budget) {
        if (groups == rows.length) {
            return;
        }
        if ((long) Double.BYTES * groups * groups > budget.step()) {
            throw budget.exceeded("A test of " + groups + " groups", budget.step(), "Use fewer groups");
        }
        overlaps = Arrays.copyOf(overlaps, groups);
        for (int group = rows.length; group < groups; group++) {
            overlaps[group] = new double[group];
        }
        rows = Arrays.copyOf(rows, groups);
        observed = Arrays.copyOf(observed, groups);
        expected = Arrays.copyOf(expected, groups);
        atRisk = Arrays.copyOf(atRisk, groups);
    }

    private void add(int group, long events, long leaving) {
        rows[group] += leaving;
        observed[group] += events;
        atRisk[group] += leaving;
        allAtRisk += leaving;
        tied += events;
    }

    /** The tied events fall among the groups as a hypergeometric draw. */
    private void endTime() {
        if (tied == 0) {
            return;
        }
        double all = (double) allAtRisk;
        double hazard = (double) tied / all;
        double spread = tied == allAtRisk ? 0 : hazard * (double) (allAtRisk - tied) / (all * (all - 1));
        for (int group = 0; group < atRisk.length; group++) {
            expected[group] += hazard * (double) atRisk[group];
            for (int earlier = 0; atRisk[group] > 0 && earlier < group; earlier++) {
                overlaps[group][earlier] += spread * (double) atRisk[group] * (double) atRisk[earlier];
            }
        }
        tied = 0;
    }

    public long rows(int group) {
        return rows[group];
    }

    public long observed(int group) {
        return observed[group];
    }

    public double expected(int group) {
        return expected[group];
    }

    /**
     * Eliminates one group after another. A pivot is a sum of overlaps, with no subtraction, so it is exactly zero for a
     * group that adds no degree of freedom.
     */
    public ChiSquared test() {
        double[][] left = Arrays.stream(overlaps).map(double[]::clone).toArray(double[][]::new);
        double[] excess = new double[rows.length];
        Arrays.setAll(excess, group -> (double) observed[group] - expected[group]);
        double value = 0;
        int freedom = 0;
        for (int group = excess.length - 1; group > 0; group--) {
            double[] overlap = left[group];
            double variance = VectorMath.sum(overlap, group);
            if (variance > 0) {
                value += excess[group] * excess[group] / variance;
                freedom++;
                VectorMath.addMultiple(excess, excess[group] / variance, overlap, group);
                for (int earlier = 1; earlier < group; earlier++) {
                    VectorMath.addMultiple(left[earlier], overlap[earlier] / variance, overlap, earlier);
                }
            }
        }
        return new ChiSquared(value, freedom);
    }
}

package io.dstream.stats.internal.survival;

import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.fit.Likelihood;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * The partial likelihood of a Cox model. Each row needs all before it, so a pass is on the caller's thread.
 *
 * @param cache times, events and then the covariates, the latest time first
 * @param covariates where the other columns are
 * @param design the terms, with no intercept
 * @param meanWeight the mean weight
 * @param events how many rows have one
 */
public record CoxLikelihood(RowCache cache, Covariates covariates, DesignMatrix design, double meanWeight, long events)
        implements Likelihood {

    @Override
    public Sums at(Basis basis, double[] coefficients) {
        int size = design.size();
        double[][] columns = new double[size][RowCache.STRIP_ROWS];
        double[] largest = new double[size];
        double[] terms = new double[size];
        double[] firstRow = new double[size];
        Arrays.fill(firstRow, Double.NaN);
        EfronSums sums = new EfronSums(size);
        LongConsumer readBlock = cache.reader((cached, rows) -> {
            covariates.expand(design, cached, rows, columns);
            subtractFirstRow(columns, rows, firstRow);
            basis.apply(columns, rows);
            Arrays.setAll(largest, term -> VectorMath.largest(columns[term], rows, largest[term]));
            double[] weights = covariates.weights(cached);
            double[] offsets = covariates.offsets(cached);
            for (int row = 0; row < rows; row++) {
                double predictor = offsets[row];
                for (int term = 0; term < size; term++) {
                    terms[term] = columns[term][row];
                    predictor += coefficients[term] * terms[term];
                }
                sums.add(
                        cached[SurvivalOutcome.TIME][row],
                        cached[SurvivalOutcome.EVENT][row] == 1,
                        weights[row],
                        predictor,
                        terms);
            }
        });
        for (long block = 0; block < cache.blockCount(); block++) {
            readBlock.accept(block);
        }
        return sums.finish(largest);
    }

    /** A shift does not change the likelihood, and this one keeps a large offset from taking digits from the means. */
    private static void subtractFirstRow(double[][] columns, int rows, double[] firstRow) {
        for (int term = 0; term < columns.length; term++) {
            double[] values = columns[term];
            double first = Double.isNaN(firstRow[term]) ? values[0] : firstRow[term];
            firstRow[term] = first;
            for (int row = 0; row < rows; row++) {
                values[row] -= first;
            }
        }
    }

    @Override
    public List<String> terms() {
        return design.names();
    }

    @Override
    public double predictorUnit() {
        return 1;
    }

    /** Each event adds its distance from a mean to the score, and with it that mean's rounding. */
    @Override
    public double vanishingGain() {
        return 1e-11 * meanWeight * (double) events;
    }

    @Override
    public boolean isQuadratic() {
        return false;
    }
}

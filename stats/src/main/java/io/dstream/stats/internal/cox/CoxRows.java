package io.dstream.stats.internal.cox;

import io.dstream.Run;
import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.design.DesignMatrix;
import io.dstream.stats.internal.fit.Covariates;
import io.dstream.stats.internal.linalg.Basis;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.internal.survival.SurvivalOutcome;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** The rows of a Cox model, by stratum and latest first. Each needs all before it, so a pass is on the caller's thread. */
public final class CoxRows implements AutoCloseable {
    private static final int TIME = SurvivalOutcome.TIME;
    private static final int KIND = SurvivalOutcome.EVENT;

    final CoxColumns columns;
    final DesignMatrix design;
    final Run run;
    private final Covariates covariates;
    private final RowCache sorted;

    /** Sorts a cache, which is not needed afterwards. */
    public CoxRows(RowCache unsorted, CoxColumns columns, Covariates covariates, DesignMatrix design, Run run) {
        this.columns = columns;
        this.covariates = covariates;
        this.design = design;
        this.run = run;
        List<CacheSort.Key> order = Stream.of(
                        CacheSort.Key.ascending(columns.stratum),
                        new CacheSort.Key(TIME, true),
                        CacheSort.Key.ascending(KIND))
                .filter(key -> key.column() != CoxColumns.ABSENT)
                .toList();
        this.sorted = CacheSort.sorted(unsorted, order, hasStarts() ? this::addingLeavers : job -> job, run);
    }

    boolean hasStarts() {
        return columns.start != CoxColumns.ABSENT;
    }

    private RowCache.Job addingLeavers(RowCache.Job next) {
        return new RowCache.Job() {
            private long number;

            @Override
            public void add(double[][] strip, int rows) {
                for (int row = 0; row < rows; row++) {
                    strip[columns.rowNumber][row] = (double) number++;
                }
                next.add(strip, rows);
                System.arraycopy(strip[columns.start], 0, strip[TIME], 0, rows);
                Arrays.fill(strip[KIND], CoxRow.LEAVING);
                next.add(strip, rows);
            }
        };
    }

    /**
     * Makes a pass with the terms taken from those of the first row of their stratum, and returns their greatest magnitudes.
     * A shift does not change the likelihood, and this one keeps a large offset from taking digits from the means.
     */
    double[] visit(Basis basis, double[] coefficients, CoxRow.Visitor visitor) {
        return new Pass(basis, coefficients, true, visitor).run();
    }

    /** Makes a pass with the terms as they are. */
    void visitUnshifted(double[] estimates, CoxRow.Visitor visitor) {
        new Pass(Basis.identity(design.size()), estimates, false, visitor).run();
    }

    @Override
    public void close() {
        sorted.close();
    }

    private final class Pass implements RowCache.Job {
        private final Basis basis;
        private final double[] coefficients;
        private final boolean shifts;
        private final CoxRow.Visitor visitor;
        private final double[][] terms = new double[design.size()][RowCache.STRIP_ROWS];
        private final double[] predictors = new double[RowCache.STRIP_ROWS];
        private final double[] zeros = new double[RowCache.STRIP_ROWS];
        private final double[] largest = new double[design.size()];
        private final double[] firstRow = new double[design.size()];
        private final CoxRow current = new CoxRow(design.size());

        Pass(Basis basis, double[] coefficients, boolean shifts, CoxRow.Visitor visitor) {
            this.basis = basis;
            this.coefficients = coefficients;
            this.shifts = shifts;
            this.visitor = visitor;
            current.stratum = Double.NaN;
        }

        double[] run() {
            LongConsumer readBlock = sorted.reader(this);
            for (long block = 0; block < sorted.blockCount(); block++) {
                readBlock.accept(block);
            }
            visitor.endTime();
            visitor.endStratum();
            return largest;
        }

        @Override
        public void add(double[][] strip, int rows) {
            double[] strata = columns.stratum == CoxColumns.ABSENT ? zeros : strip[columns.stratum];
            covariates.expand(design, strip, rows, terms);
            if (shifts) {
                subtractFirstRows(strata, rows);
            }
            basis.apply(terms, rows);
            System.arraycopy(covariates.offsets(strip), 0, predictors, 0, rows);
            for (int term = 0; term < terms.length; term++) {
                largest[term] = VectorMath.largest(terms[term], rows, largest[term]);
                VectorMath.addMultiple(predictors, coefficients[term], terms[term], rows);
            }
            double[] clusters = columns.cluster == CoxColumns.ABSENT ? zeros : strip[columns.cluster];
            double[] weights = covariates.weights(strip);
            for (int row = 0; row < rows; row++) {
                moveTo(strata[row], strip[TIME][row]);
                current.kind = (int) strip[KIND][row];
                current.cluster = clusters[row];
                current.weight = weights[row];
                current.predictor = predictors[row];
                for (int term = 0; term < terms.length; term++) {
                    current.terms[term] = terms[term][row];
                }
                visitor.add(current);
            }
        }

        private void moveTo(double stratum, double time) {
            if (!Double.isNaN(current.stratum) && (stratum != current.stratum || time != current.time)) {
                visitor.endTime();
                if (stratum != current.stratum) {
                    visitor.endStratum();
                }
            }
            current.stratum = stratum;
            current.time = time;
        }

        private void subtractFirstRows(double[] strata, int rows) {
            for (int term = 0; term < terms.length; term++) {
                double[] values = terms[term];
                double stratum = current.stratum;
                double first = firstRow[term];
                for (int row = 0; row < rows; row++) {
                    if (strata[row] != stratum) {
                        stratum = strata[row];
                        first = values[row];
                    }
                    values[row] -= first;
                }
                firstRow[term] = first;
            }
        }
    }
}

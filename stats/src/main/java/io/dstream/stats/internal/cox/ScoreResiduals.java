package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.cache.CacheSort;
import io.dstream.stats.internal.cache.RowLog;
import io.dstream.stats.internal.fit.NewtonSolver;
import io.dstream.stats.internal.linalg.VectorMath;
import io.dstream.stats.model.FitException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The sandwich covariance of Lin and Wei, from each row's part in the score.
 *
 * <p>That part needs the hazard up to the row's time. So a pass logs the rows and the hazards between them, and the log is read
 * backward, which is forward in time. The copy of a row at its start takes back what came before.
 */
public final class ScoreResiduals {
    // A record has the terms or a mean of them, and then these.
    private static final int KIND = 0;
    private static final int LOG_SIZE = 1;
    private static final int WEIGHT = 2;
    private static final int CLUSTER = 3;

    // The kinds of record other than rows.
    private static final int SURVIVORS_HAZARD = 2;
    private static final int TIED_HAZARD = 3;
    private static final int EVENTS_MEAN = 4;
    private static final int NEW_STRATUM = 5;

    /** The most events to expect of a row before its start, beyond which taking them back leaves too few digits. */
    private static final double MAX_TAKEN_BACK = 1e9;

    private final CoxRows rows;
    private final int size;
    private final double[][] products;
    private final double[] clusterSum;
    private double cluster = Double.NaN;
    private long clusters;

    private ScoreResiduals(CoxRows rows) {
        this.rows = rows;
        this.size = rows.design.size();
        this.products = RiskSet.triangle(size);
        this.clusterSum = new double[size];
    }

    /** Returns the robust covariance of the coefficients of an optimum's basis. */
    public static DMatrixRMaj covariance(CoxRows rows, NewtonSolver.Optimum optimum) {
        DMatrixRMaj meat = new ScoreResiduals(rows).products(optimum);
        return CommonOps_DDRM.mult(CommonOps_DDRM.mult(optimum.covariance(), meat, null), optimum.covariance(), null);
    }

    private DMatrixRMaj products(NewtonSolver.Optimum optimum) {
        try (RowLog log = new RowLog(size + CLUSTER + 1, rows.run);
                RowLog parts = new RowLog(size + 1, rows.run)) {
            rows.visit(optimum.basis(), optimum.coefficients(), new Logger(log));
            log.finish();
            if (rows.columns.cluster == CoxColumns.ABSENT) {
                replay(log, (residual, unused) -> RiskSet.addProducts(products, 1, residual));
            } else {
                replay(log, parts::add);
                parts.finish();
                sumClusters(parts);
            }
        }
        return RiskSet.square(products);
    }

    private void sumClusters(RowLog parts) {
        parts.forEachSorted(List.of(CacheSort.Key.ascending(size)), part -> {
            if (part[size] != cluster) {
                endCluster();
                cluster = part[size];
                clusters++;
            }
            VectorMath.addMultiple(clusterSum, 1, part, size);
        });
        endCluster();
        if (clusters < 2) {
            throw new FitException(FitException.Reason.TOO_FEW_ROWS, "Clustered errors need at least two clusters.");
        }
    }

    private void endCluster() {
        RiskSet.addProducts(products, 1, clusterSum);
        Arrays.fill(clusterSum, 0);
    }

    private void replay(RowLog log, ObjDoubleConsumer<double[]> action) {
        CumulativeHazard ofSurvivors = new CumulativeHazard();
        CumulativeHazard ofTied = new CumulativeHazard();
        double[] eventsMean = new double[size];
        double[] residual = new double[size];
        double[] entry = new double[size + CLUSTER + 1];
        for (RowLog.Backward cursor = log.backward(); cursor.previous(entry); ) {
            int kind = (int) entry[size + KIND];
            switch (kind) {
                case NEW_STRATUM -> ofSurvivors.logarithm = Double.NEGATIVE_INFINITY;
                case EVENTS_MEAN -> System.arraycopy(entry, 0, eventsMean, 0, size);
                case TIED_HAZARD -> ofTied.setToSum(ofSurvivors, entry);
                case SURVIVORS_HAZARD -> ofSurvivors.setToSum(ofSurvivors, entry);
                default -> {
                    CumulativeHazard met = kind == CoxRow.EVENT ? ofTied : ofSurvivors;
                    double expected = expectedEvents(kind, entry[size + LOG_SIZE] + met.logarithm);
                    for (int term = 0; term < size; term++) {
                        double observed = kind == CoxRow.EVENT ? entry[term] - eventsMean[term] : 0;
                        residual[term] = entry[size + WEIGHT] * (observed - expected * (entry[term] - met.mean[term]));
                    }
                    action.accept(residual, entry[size + CLUSTER]);
                }
            }
        }
    }

    private static double expectedEvents(int kind, double logarithm) {
        double expected = Math.exp(logarithm);
        if (kind == CoxRow.LEAVING && expected > MAX_TAKEN_BACK) {
            throw new FitException(
                    FitException.Reason.NO_CONVERGENCE,
                    "Risks differ too widely over time for robust errors. Look for extreme values, or subtract the trend in time from the terms.");
        }
        return kind == CoxRow.LEAVING ? -expected : expected;
    }

    /** A sum of hazards, with the mean of the risk sets weighted by them. */
    private final class CumulativeHazard {
        final double[] mean = new double[size];
        double logarithm = Double.NEGATIVE_INFINITY;

        void setToSum(CumulativeHazard before, double[] entry) {
            double added = entry[size + LOG_SIZE];
            logarithm = Math.max(before.logarithm, added) + Math.log1p(Math.exp(-Math.abs(before.logarithm - added)));
            double share = Math.exp(added - logarithm);
            for (int term = 0; term < size; term++) {
                mean[term] = (1 - share) * before.mean[term] + share * entry[term];
            }
        }
    }

    private final class Logger extends EfronHazard {
        private final RowLog log;
        private final double[] mean = new double[size];

        Logger(RowLog log) {
            super(rows);
            this.log = log;
        }

        @Override
        public void add(CoxRow row) {
            super.add(row);
            log.add(row.terms, row.kind, row.predictor, row.weight, row.cluster);
        }

        @Override
        void atEvents(RiskBand risks) {
            logMean(SURVIVORS_HAZARD, ofSurvivors, ofSurvivorsByShare / ofSurvivors, risks);
            logMean(TIED_HAZARD, ofTied, ofTiedByShare / ofTied, risks);
            logMean(EVENTS_MEAN, 1, ofSurvivors * risks.survivors.risk / tiedWeight, risks);
        }

        private void logMean(int kind, double hazard, double survivorsShare, RiskBand risks) {
            System.arraycopy(risks.tied.mean, 0, mean, 0, size);
            VectorMath.addMultiple(mean, -survivorsShare, risks.survivors.distanceTo(risks.tied.mean), size);
            log.add(mean, kind, Math.log(hazard) - risks.reference, 0, 0);
        }

        @Override
        public void endStratum() {
            super.endStratum();
            log.add(mean, NEW_STRATUM, 0, 0, 0);
        }
    }
}

package io.dstream.stats.internal.cox;

import io.dstream.stats.internal.fit.NewtonSolver;

/**
 * Harrell's concordance: of the pairs in which one row has its event while the other is at risk, the share in which the first
 * has the higher linear predictor. Equal predictors count a half, and tied events are no pair.
 */
public final class Concordance implements CoxRow.Visitor {
    private final PairCounter all;

    /** Tied events may be too many to hold, so their pairs are counted with the rest and then subtracted. */
    private final PairCounter amongTied;

    private Concordance(PairCounter all, PairCounter amongTied) {
        this.all = all;
        this.amongTied = amongTied;
    }

    /** Returns NaN if there are no such pairs. */
    public static double of(CoxRows rows, NewtonSolver.Optimum optimum) {
        try (PairCounter all = new PairCounter(rows.run);
                PairCounter amongTied = new PairCounter(rows.run)) {
            rows.visit(optimum.basis(), optimum.coefficients(), new Concordance(all, amongTied));
            all.finish();
            amongTied.finish();
            return (all.concordant - amongTied.concordant) / (all.pairs - amongTied.pairs);
        }
    }

    @Override
    public void add(CoxRow row) {
        all.add(row.predictor, row.kind == CoxRow.LEAVING ? -row.weight : row.weight, row.kind == CoxRow.EVENT);
        if (row.kind == CoxRow.EVENT) {
            amongTied.add(row.predictor, row.weight, true);
        }
    }

    @Override
    public void endTime() {
        amongTied.endSeries();
    }

    @Override
    public void endStratum() {
        all.endSeries();
    }
}

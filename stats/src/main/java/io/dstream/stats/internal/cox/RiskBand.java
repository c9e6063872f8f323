package io.dstream.stats.internal.cox;

/** Rows that are at risk, with those whose event is at the present time apart. Risks are relative, so that none overflows. */
final class RiskBand {
    /** Keeps a risk from vanishing, so that every set with a row has a mean. */
    private static final double LEAST_RISK = 1e-200;

    /** How far a linear predictor may exceed the reference. */
    private static final double MAX_EXCESS = 50;

    final RiskSet survivors;
    final RiskSet tied;

    /** The linear predictor whose risk is 1. */
    double reference = Double.NEGATIVE_INFINITY;

    long rows;

    RiskBand(int size) {
        survivors = new RiskSet(size);
        tied = new RiskSet(size);
    }

    void add(CoxRow row) {
        if (row.predictor > reference + MAX_EXCESS) {
            double factor = Math.exp(reference - row.predictor);
            survivors.scale(factor);
            tied.scale(factor);
            reference = row.predictor;
        }
        (row.kind == CoxRow.EVENT ? tied : survivors).add(row.terms, risk(row));
        rows++;
    }

    void remove(CoxRow row) {
        if (--rows == 0) {
            clear();
        } else {
            survivors.remove(row.terms, risk(row));
        }
    }

    private double risk(CoxRow row) {
        return row.weight * (Math.exp(row.predictor - reference) + LEAST_RISK);
    }

    /** Adds the rows of a band whose reference is not far above this one's. */
    void addAll(RiskBand other) {
        double factor = Math.exp(other.reference - reference) + LEAST_RISK;
        survivors.addAll(other.survivors, factor);
        tied.addAll(other.tied, factor);
    }

    /** Going back in time, those who had an event are survivors. */
    void endTime() {
        survivors.addAll(tied, 1);
        tied.clear();
    }

    void clear() {
        survivors.clear();
        tied.clear();
        reference = Double.NEGATIVE_INFINITY;
        rows = 0;
    }
}

package io.dstream.stats.internal.cox;

/** The row that a pass has come to. The kinds are in the order in which the rows of one time come. */
final class CoxRow {
    /** A copy of a row at its start, where a pass that goes back in time takes it out of the risk set. */
    static final int LEAVING = -1;

    static final int CENSORED = 0;
    static final int EVENT = 1;

    final double[] terms;
    int kind;
    double time;
    double stratum;
    double cluster;
    double weight;
    double predictor;

    CoxRow(int size) {
        terms = new double[size];
    }

    /** What a pass does with the rows, which come stratum by stratum, the latest first. */
    interface Visitor {
        void add(CoxRow row);

        /** Follows the last row of each time. */
        void endTime();

        /** Follows the last time of each stratum. */
        void endStratum();
    }
}

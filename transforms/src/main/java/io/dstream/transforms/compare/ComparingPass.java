package io.dstream.transforms.compare;

import io.dstream.Run;

/** One pass over two tables, which stops wherever they differ and keeps a tally. */
final class ComparingPass implements AutoCloseable {
    /** The pairs that it has stopped at, and how they differ. */
    final RowPairs pairs;

    final ChangedCells changed;

    private final SideScan left;
    private final SideScan right;
    private final Alignment alignment;
    private final Tally tally;

    ComparingPass(Columns columns, SideScan left, SideScan right, EqualOptions options, Run run) {
        this.left = left;
        this.right = right;
        pairs = new RowPairs(columns);
        changed = new ChangedCells(columns.values);
        tally = new Tally(columns, options);
        alignment = options.isByPosition()
                ? new ByPosition(columns, left, right, run)
                : new ByValue(columns, left, right, run);
    }

    /** Moves to the next pairs of which some differ, and tells whether there are any. */
    boolean next() {
        while (alignment.next(pairs)) {
            changed.find(pairs);
            alignment.review(pairs, changed);
            if (!changed.differing.isEmpty()) {
                tally.add(pairs, changed);
                return true;
            }
        }
        return false;
    }

    /** Goes on to the end, and reports. */
    EqualReport report() {
        while (next()) {
            // Each step is tallied.
        }
        alignment.finish(tally);
        return tally.report(left.numObs(), right.numObs());
    }

    @Override
    public void close() {
        alignment.close();
    }
}

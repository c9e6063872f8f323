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
    private long pairsBefore;

    ComparingPass(Columns columns, SideScan left, SideScan right, EqualOptions options, Run run) {
        this.left = left;
        this.right = right;
        pairs = new RowPairs(columns);
        changed = new ChangedCells(columns.values);
        tally = new Tally(columns, options);
        alignment = options.isByPosition()
                ? new ByPosition(columns, left, right, options.segments, run)
                : new ByValue(columns, left, right, run);
    }

    /** Moves to the next pairs of which some differ, and tells whether there are any. */
    boolean next() {
        for (pairsBefore += pairs.size; alignment.next(pairs); pairsBefore += pairs.size) {
            changed.find(pairs);
            alignment.observe(pairs, changed.differing);
            if (!changed.differing.isEmpty()) {
                tally.add(pairs, changed, pairsBefore);
                return true;
            }
        }
        return false;
    }

    /** Returns the row, from 1, that a pair is in if rows are paired by position. */
    long row(int pair) {
        return pairsBefore + pair + 1;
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

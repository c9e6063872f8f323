package io.dstream.transforms.internal.operator.compare;

import io.dstream.Run;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.internal.operator.compare.align.PositionAligner;
import io.dstream.transforms.internal.operator.compare.align.RowAligner;
import io.dstream.transforms.internal.operator.compare.align.ValueAligner;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.read.ComparisonOptions;
import io.dstream.transforms.internal.operator.compare.read.SideScan;
import io.dstream.transforms.internal.operator.compare.tally.ChangedCells;
import io.dstream.transforms.internal.operator.compare.tally.DifferenceTally;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;

/** One pass over two tables, which stops wherever they differ and keeps a tally. */
public final class ComparisonPass implements AutoCloseable {
    /** The pairs that it has stopped at, and how they differ. */
    final RowPairs pairs;

    final ChangedCells changed;

    private final SideScan left;
    private final SideScan right;
    private final RowAligner alignment;
    private final DifferenceTally tally;

    public ComparisonPass(ComparedColumns columns, SideScan left, SideScan right, ComparisonOptions options, Run run) {
        this.left = left;
        this.right = right;
        pairs = new RowPairs(columns);
        changed = new ChangedCells(columns.values);
        tally = new DifferenceTally(columns, options);
        alignment = options.isByPosition()
                ? new PositionAligner(columns, left.rows, right.rows, run)
                : new ValueAligner(columns, left.rows, right.rows, run);
    }

    /** Moves to the next pairs of which some differ, and tells whether there are any. */
    public boolean next() {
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
    public EqualReport report() {
        while (next()) {
            // Each step is tallied.
        }
        alignment.finish(tally);
        return tally.report(left.size(), right.size());
    }

    @Override
    public void close() {
        alignment.close();
    }
}

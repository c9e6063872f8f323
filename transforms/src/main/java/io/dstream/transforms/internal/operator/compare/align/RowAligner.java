package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.transforms.internal.operator.compare.tally.ChangedCells;
import io.dstream.transforms.internal.operator.compare.tally.DifferenceTally;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;

/** A way to pair the rows of two tables. It may leave out pairs that are equal. */
public interface RowAligner extends AutoCloseable {
    /** Replaces some pairs by the next ones, in the order of their keys, and tells whether there were any. */
    boolean next(RowPairs pairs);

    /** Hears which of those pairs differ, and may take back the last of them. */
    default void review(RowPairs pairs, ChangedCells changed) {}

    /** Adds what it has learnt to a tally, after the last pair. */
    void finish(DifferenceTally tally);

    @Override
    void close();
}

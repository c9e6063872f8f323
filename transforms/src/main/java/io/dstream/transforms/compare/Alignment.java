package io.dstream.transforms.compare;

/** A way to pair the rows of two tables. It may leave out pairs that are equal. */
interface Alignment extends AutoCloseable {
    /** Replaces some pairs by the next ones, in the order of their keys, and tells whether there were any. */
    boolean next(RowPairs pairs);

    /** Hears which of those pairs differ, and may take back the last of them. */
    default void review(RowPairs pairs, ChangedCells changed) {}

    /** Adds what it has learnt to a tally, after the last pair. */
    void finish(Tally tally);

    @Override
    void close();
}

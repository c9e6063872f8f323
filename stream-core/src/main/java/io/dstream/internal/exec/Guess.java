package io.dstream.internal.exec;

/** The types that a source gave a run before it had seen all of its data. */
public interface Guess {
    /** Finds the true types of the columns that the run reads, if it has not seen them yet, and compares. */
    boolean holdsForColumnsInUse();

    /** Does the same for every column, since planning failed before it was known which are read. */
    boolean holdsForAllColumns();
}

package io.dstream.stats.internal.replay;

/** What the numbers in a column of new rows say about whether the step that replaces them has been applied. */
interface Evidence {
    /** Takes a finite value. */
    void add(double value);

    /** Tells whether the values so far are implausible in raw rows, and plausible in prepared ones. */
    boolean looksPrepared();

    /** Returns why, as a clause about the column. */
    String reason();
}

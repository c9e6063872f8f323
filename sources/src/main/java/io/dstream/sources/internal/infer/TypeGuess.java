package io.dstream.sources.internal.infer;

import io.dstream.Run;
import io.dstream.internal.exec.Guess;
import java.util.BitSet;

/**
 * A source of text within one run. The run is planned on what is known so far, and the guess holds if the findings read
 * alike once they are settled for the columns and rows in use. Each format decides when that is asked.
 */
public abstract class TypeGuess<F extends Findings<F>> implements Guess {
    public final FindingsCache.Entry<F> known;
    public final Run run;

    /** What the run was planned on. */
    public F planned;

    /** What the latest check found. */
    protected F settled;

    protected TypeGuess(FindingsCache<F> cache, Run run) {
        this.known = cache.within(run);
        this.run = run;
        this.planned = known.latest();
        this.settled = planned;
    }

    /** Tells whether the plan holds for some columns and rows, which may take a pass over the files. */
    protected final boolean holds(BitSet columns, long rows) {
        settled = known.settle(columns, rows, run);
        return settled.readsAlike(planned, columns);
    }
}

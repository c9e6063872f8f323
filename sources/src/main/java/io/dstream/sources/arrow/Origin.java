package io.dstream.sources.arrow;

import io.dstream.Run;

/** Where record batches come from. */
interface Origin {
    String name();

    /** Starts a pass. */
    Batches open(Run run);

    /** Returns a value that is equal for as long as the rows are the same. */
    default Object version() {
        return name();
    }

    /** Tells whether there can be more than one pass. */
    default boolean replays() {
        return true;
    }
}

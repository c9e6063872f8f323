package io.dstream.sources.arrow.internal.scan;

import io.dstream.Run;
import io.dstream.sources.arrow.internal.decode.RecordBatches;

/** Where record batches come from. */
public interface ArrowInput {
    String name();

    /** Starts a pass. */
    RecordBatches open(Run run);

    /** Returns a value that is equal for as long as the rows are the same. */
    default Object version() {
        return name();
    }

    /** Tells whether each batch takes the place of the one before, so that workers can only be given copies of short ones. */
    default boolean reusesMemory() {
        return true;
    }

    /** Tells whether there can be more than one pass. */
    default boolean replays() {
        return true;
    }
}

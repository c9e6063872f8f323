package io.dstream.transforms.step;

import io.dstream.Request;
import java.util.BitSet;

/**
 * A stage that reads a scan: chunks of any size, segments that span them, and only the columns that it asks for. It may
 * be run again if guessed types prove wrong, so it must have no effect but its output.
 */
public interface ScanStage extends Stage {
    /** Returns the positions of the input columns that are read if the given output columns are. */
    BitSet needs(BitSet wanted);

    /** Returns how many input rows at most are read if as many output rows are. */
    default long rowsNeeded(long rowsWanted) {
        return Request.NO_LIMIT;
    }
}

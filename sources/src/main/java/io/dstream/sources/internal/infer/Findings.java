package io.dstream.sources.internal.infer;

import io.dstream.Run;
import java.util.BitSet;

/**
 * What a source of text knows of its files, as far as they have been surveyed. Immutable.
 *
 * @param <F> the class itself
 */
public interface Findings<F extends Findings<F>> {
    /** Returns findings that hold for some columns in the first rows, or in all rows. They are these if these do. */
    F settled(BitSet columns, long rows, Run run);

    /** Tells whether some columns are read as they are under other findings. */
    boolean readsAlike(F other, BitSet columns);
}

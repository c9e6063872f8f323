package io.dstream.transforms;

import io.dstream.Chunk;
import java.io.Serializable;

/** Computes a column with code of your own. See {@link Pipeline#generate}. */
@FunctionalInterface
public interface ColumnFunction extends Serializable {
    /** Appends one value for each row of the chunk, in order. */
    void compute(Chunk chunk, ColumnWriter out);
}

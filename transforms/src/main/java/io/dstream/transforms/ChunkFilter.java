package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Selection;
import java.io.Serializable;

/** Chooses rows with code of your own. See {@link Pipeline#filter(ChunkFilter)}. */
@FunctionalInterface
public interface ChunkFilter extends Serializable {
    /** Removes from the selection, which starts with every row of the chunk, the rows to drop. */
    void narrow(Chunk chunk, Selection rows);
}

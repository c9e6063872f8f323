package io.dstream.transforms;

import io.dstream.Chunk;
import java.io.Serializable;
import java.util.function.Consumer;

/**
 * Makes any number of records of a segment, with code of your own. See {@link Pipeline#flatMapSegments}.
 *
 * @param <R> the class of the records
 */
@FunctionalInterface
public interface SegmentRowsFunction<R extends Record> extends Serializable {
    /** Gives the rows for a whole segment to {@code out}, in order. Both are valid on this thread until this returns. */
    void apply(Chunk segment, Consumer<R> out);
}

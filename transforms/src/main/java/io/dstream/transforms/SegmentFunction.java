package io.dstream.transforms;

import io.dstream.Chunk;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record of a segment, with code of your own. See {@link Pipeline#mapSegments}.
 *
 * @param <R> the class of the records
 */
@FunctionalInterface
public interface SegmentFunction<R extends Record> extends Serializable {
    /** Returns the row for a whole segment, or null for none. The segment is valid until this returns. */
    @Nullable
    R apply(Chunk segment);
}

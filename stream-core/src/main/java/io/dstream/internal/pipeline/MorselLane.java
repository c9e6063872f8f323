package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * The buffers and the work of a source or an operator for one morsel at a time. One thread uses it at a time, though not always
 * the same one.
 *
 * <p>A morsel is prepared, takes its turns, and gives its output. Only the turns are ordered. Each of them is taken by one
 * morsel at a time, in the order of the rows, so it may use state that all lanes share. Different turns run side by side and in
 * any order, so an operator that divides its keys among them keeps many threads busy, and each key still meets its rows in order.
 */
public interface MorselLane {
    /** Tells whether the prepared rows have any work in a turn. If not, they do not wait for it. */
    default boolean needsTurn(int turn) {
        return true;
    }

    /** Does the work of a turn, after all earlier rows have done theirs. */
    default void takeTurn(int turn) {}

    /**
     * Returns the resulting rows, or null if there are none. They must stay valid until this lane is called again, even though
     * later morsels are by then taking their turns.
     */
    @Nullable
    Chunk output();

    /**
     * Tells whether {@link #output} has another piece for the same rows. Later morsels cannot take the turns of later
     * operators until the last piece has, so pieces bound memory at the cost of parallelism.
     */
    default boolean hasMore() {
        return false;
    }
}

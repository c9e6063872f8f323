package io.dstream.internal.pipeline;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Schema;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A step at work in a pipeline, for one scan. It holds what its lanes share. The caller's thread calls it, while no lane is at
 * work, except that {@link #newLane} may be called at any time and on any thread.
 *
 * <p>Lanes run ahead of the reader, so they may see rows that are never delivered: those after a bad row, or beyond a
 * {@code head}. What cannot be undone belongs in {@link Morsel#onDelivery}.
 */
public interface MorselOperator {
    /** The most turns that a source or an operator may have. */
    int MAX_TURNS = Long.SIZE;

    /** Returns an operator whose lanes take all rows, in so many turns, and give none. */
    static MorselOperator sink(int turns, Function<Morsel, SinkLane> newLane) {
        return new BaseOperator(Schema.of(), turns) {
            @Override
            public Lane newLane(Morsel morsel) {
                return newLane.apply(morsel);
            }

            @Override
            public boolean readsAll() {
                return true;
            }
        };
    }

    /** Returns the columns that come out. */
    Schema schema();

    /** Returns how many turns each morsel takes: none if it treats each row alone, one to carry state, or one for each partition. */
    default int turns() {
        return 0;
    }

    Lane newLane(Morsel morsel);

    /** Tells whether it always takes its whole input. Then a plain stream is read ahead and copied, so that lanes can work on it. */
    default boolean readsAll() {
        return false;
    }

    /**
     * Hears that its input has ended, and returns the rows that follow those of its lanes, or null. If they are a
     * {@link MorselScan}, later operators run on its workers. The operator owns that stream, and closes it.
     */
    default @Nullable Dstream finish() {
        return null;
    }

    /** Tells whether its lanes keep nothing but buffers from one morsel to the next, and so can serve another pass. */
    default boolean reusesLanes() {
        return false;
    }

    /** Forgets all rows. Unless it {@link #reusesLanes}, its lanes are not used again. */
    default void rewind() {}

    /** Frees what it holds. */
    default void close() {}

    /** Works on one chunk after another. */
    interface Lane extends MorselLane {
        /**
         * Takes some rows, at least one, which stay valid until the last {@link #output} for them has been read. If it throws a
         * {@link RowException} that counts from the start of the chunk, it is called again with the rows before that one.
         */
        void prepare(Chunk rows);
    }

    /** A lane that gives no rows. */
    interface SinkLane extends Lane {
        @Override
        default @Nullable Chunk output() {
            return null;
        }
    }
}

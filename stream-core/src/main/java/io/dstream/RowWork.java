package io.dstream;

import io.dstream.internal.exec.RowWorkChain;
import io.dstream.internal.exec.RowWorkScan;
import org.jspecify.annotations.Nullable;

/** Steps that treat each row alone, so that a source can run them on the thread that made the chunk. One per scan. */
public interface RowWork {
    /** Returns the columns after the steps. */
    Schema schema();

    /** Returns the steps with buffers of their own, for one chunk at a time. */
    Lane newLane();

    /** Starts counting rows from the first again. */
    default void rewind() {}

    /** Runs the steps over a stream, on the caller's thread. */
    default Dstream applyTo(Dstream input) {
        return new RowWorkScan(this, input);
    }

    /** Returns these steps followed by others, if there are any. */
    default RowWork andThen(@Nullable RowWork later) {
        return later == null ? this : new RowWorkChain(this, later);
    }

    /** Takes {@link #apply} and {@link #finish} in turn. */
    interface Lane {
        /** Runs the steps, on any thread. If a row fails, it returns the result of the rows before that one. */
        Chunk apply(Chunk chunk);

        /** Throws the failure of a row, if any. Call it in the order of the chunks, once the result has been read. */
        default void finish() {}
    }
}

package io.dstream.internal.pipeline;

import java.util.function.LongFunction;

/** What a lane can tell the pipeline about the rows that it is working on. */
public interface Morsel {
    /**
     * Reports a bad row of the prepared chunk. The lane's output must end before that row, and the failure is thrown once it has
     * been read. The function gets the row's number among all that reached the operator, from 0.
     */
    void failAt(int row, LongFunction<? extends RuntimeException> ofNumber);

    /** Has an action, such as a notice or a write, done on the caller's thread, in order, before the rows are handed on. */
    void onDelivery(Runnable action);
}

package io.dstream.stats.model;

import java.io.Serializable;

/**
 * Hears of the result when a model is fitted as a step, once in a run for each group. It may, for instance, save it.
 *
 * @param <R> the result
 */
@FunctionalInterface
public interface FitListener<R> extends Serializable {
    /** Takes the result, on the caller's thread. */
    void fitted(R result);
}

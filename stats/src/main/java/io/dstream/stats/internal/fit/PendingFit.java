package io.dstream.stats.internal.fit;

/**
 * What is left of a fit once its input is read. Its methods are called once each, in their order here.
 *
 * @param <R> the result
 */
@FunctionalInterface
public interface PendingFit<R> extends AutoCloseable {
    /** Does the work that any one thread can do, in the memory of a ring's slot. It gives no notice. */
    default void solve() {}

    /** Returns the result, on the caller's thread. */
    R finish();

    @Override
    default void close() {}
}

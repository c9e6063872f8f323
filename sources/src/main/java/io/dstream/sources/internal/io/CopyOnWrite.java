package io.dstream.sources.internal.io;

import java.util.function.Consumer;

/**
 * Options of which only a fresh copy is ever changed, so that they are in effect immutable. A copy shares the collections of its
 * original, so those are replaced and never added to.
 *
 * @param <T> the class itself
 */
public abstract class CopyOnWrite<T extends CopyOnWrite<T>> implements Cloneable {
    @SuppressWarnings("unchecked") // A clone has the class of its original.
    public final T copy() {
        try {
            return (T) super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Returns a changed copy. */
    public final T with(Consumer<? super T> change) {
        T copy = copy();
        change.accept(copy);
        return copy;
    }
}

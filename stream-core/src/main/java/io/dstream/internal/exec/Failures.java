package io.dstream.internal.exec;

import io.dstream.ResourceException;

/** Passes on what user code threw. */
public final class Failures {
    private Failures() {}

    /** Throws a failure as it is, even a checked one, which code in Kotlin or Scala throws freely. It never returns. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException rethrow(Throwable failure) throws T {
        throw (T) failure;
    }

    /** Throws if the thread that a run works for has been interrupted. */
    public static void requireUninterrupted(Thread caller) {
        if (caller.isInterrupted()) {
            throw new ResourceException("The run was stopped, because its thread was interrupted.");
        }
    }

    /** Attaches a failure to the one that came first, which may be the very same, and returns that. */
    @SuppressWarnings("ReferenceEquality")
    public static Throwable suppress(Throwable later, Throwable first) {
        if (later != first) {
            first.addSuppressed(later);
        }
        return first;
    }
}

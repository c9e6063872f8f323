package io.dstream;

import io.dstream.spi.Diagnostic;

/**
 * Stops runs from any thread, without interrupting theirs. Give it to {@link Settings#withCancellation}.
 *
 * <p>Each run then fails at its next chunk, with a {@link ResourceException} of the kind {@link DstreamException.Kind#CANCELLED}, and
 * like any failed run leaves no output, file or thread. One that has begun to publish its output finishes. A call that is under way,
 * such as that of a lambda or the read of a pipe, is waited for.
 */
public final class Cancellation {
    private volatile boolean isCancelled;

    /** Creates one that is not cancelled. */
    public Cancellation() {}

    /** Stops the runs that have it, now and later. It returns at once, and may be repeated. */
    public void cancel() {
        isCancelled = true;
    }

    /** Tells whether {@link #cancel} has been called. */
    public boolean isCancelled() {
        return isCancelled;
    }

    /** Throws what a cancelled run does, if this is cancelled. Code of your own that works long on one chunk can call it. */
    public void throwIfCancelled() {
        if (isCancelled) {
            throw new ResourceException(Diagnostic.of("The run was cancelled.").as(DstreamException.Kind.CANCELLED));
        }
    }
}

package io.dstream.internal.exec;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last scan of a run, whose {@code close} ends the run. If another thread is at work in it, closing waits, so that
 * nothing is freed while in use, or opened afterwards.
 */
public final class OwnedStream extends BaseDstream {
    private final Dstream rows;
    private final RunContext run;
    private boolean hasFailed;
    private boolean isReadAhead;
    private boolean isComplete;

    OwnedStream(Dstream rows, Run run) {
        super(rows.schema());
        this.rows = rows;
        this.run = RunContext.of(run);
    }

    /** Hears that its reader may meet the end while user code has rows to come. A second output then waits for {@link #complete}. */
    public synchronized void expectReadAhead() {
        isReadAhead = true;
    }

    @Override
    protected synchronized @Nullable Chunk produce() {
        Chunk chunk = inRun(() -> rows.next() ? rows.chunk() : null);
        if (chunk == null && !(isReadAhead && inRun(run.fullPasses::readToEnd))) {
            complete();
        }
        return chunk;
    }

    /** Commits what the run has written on the side, once all rows have been given. */
    public synchronized void complete() {
        if (!isComplete) {
            inRun(() -> {
                run.fullPasses.complete(run);
                return null;
            });
            run.commit();
            run.progress.finish();
            isComplete = true;
        }
    }

    private <T extends @Nullable Object> T inRun(Supplier<T> work) {
        hasFailed = true;
        RunContext outer = run.enter();
        try {
            run.checkpoint();
            T result = work.get();
            hasFailed = false;
            return result;
        } finally {
            RunContext.leave(outer);
        }
    }

    @Override
    protected synchronized void rewind() {
        isComplete = false;
        rows.reset();
    }

    @Override
    public long numObs() {
        return Math.max(super.numObs(), rows.numObs());
    }

    @Override
    protected synchronized void release() {
        // Before the run's own clean-ups, so that each step closes its input when it sees fit.
        try {
            rows.close();
        } catch (Throwable failure) {
            run.endAfter(failure);
            throw failure;
        }
        if (hasFailed) {
            run.abandon();
        } else {
            run.end();
        }
    }
}

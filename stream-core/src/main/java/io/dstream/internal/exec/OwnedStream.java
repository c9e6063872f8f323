package io.dstream.internal.exec;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import org.jspecify.annotations.Nullable;

/**
 * The last scan of a run, whose {@code close} ends the run. If another thread is at work in it, closing waits, so that
 * nothing is freed while in use, or opened afterwards.
 */
final class OwnedStream extends BaseDstream {
    private final Dstream rows;
    private final RunContext run;
    private boolean hasFailed;

    OwnedStream(Dstream rows, Run run) {
        super(rows.schema());
        this.rows = rows;
        this.run = RunContext.of(run);
    }

    @Override
    protected synchronized @Nullable Chunk produce() {
        hasFailed = true;
        Chunk chunk;
        RunContext outer = run.enter();
        try {
            run.checkpoint();
            chunk = rows.next() ? rows.chunk() : null;
            if (chunk == null) {
                run.fullPasses.complete(run);
            }
        } finally {
            RunContext.leave(outer);
        }
        hasFailed = false;
        if (chunk == null) {
            run.commit();
            run.progress.finish();
        }
        return chunk;
    }

    @Override
    protected synchronized void rewind() {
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

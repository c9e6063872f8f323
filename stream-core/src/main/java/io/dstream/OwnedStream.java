package io.dstream;

import org.jspecify.annotations.Nullable;

/** The last stream of a run, handed to a caller whose {@code close} ends the run. */
final class OwnedStream extends BaseDstream {
    private final Dstream rows;
    private final Run run;

    OwnedStream(Dstream rows, Run run) {
        super(rows.schema());
        this.rows = rows;
        this.run = run;
    }

    @Override
    protected @Nullable Chunk produce() {
        return rows.next() ? rows.chunk() : null;
    }

    @Override
    protected void rewind() {
        rows.reset();
    }

    @Override
    public long numObs() {
        return Math.max(super.numObs(), rows.numObs());
    }

    @Override
    protected void release() {
        run.end();
    }
}

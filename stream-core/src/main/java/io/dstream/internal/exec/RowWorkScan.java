package io.dstream.internal.exec;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.RowWork;
import org.jspecify.annotations.Nullable;

/** A stream after some row work, which is done on the caller's thread. */
public final class RowWorkScan extends BaseDstream {
    private final RowWork work;
    private final RowWork.Lane lane;
    private final Dstream input;
    private boolean unfinished;

    public RowWorkScan(RowWork work, Dstream input) {
        super(work.schema());
        this.work = work;
        this.lane = work.newLane();
        this.input = input;
    }

    @Override
    protected @Nullable Chunk produce() {
        if (unfinished) {
            lane.finish();
        }
        unfinished = input.next();
        return unfinished ? lane.apply(input.chunk()) : null;
    }

    @Override
    protected void rewind() {
        unfinished = false;
        work.rewind();
        input.reset();
    }

    @Override
    protected void release() {
        input.close();
    }
}

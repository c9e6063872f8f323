package io.dstream.transforms.step;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import java.util.BitSet;

/** Two scan stages as one. */
record StageChain(ScanStage first, ScanStage second) implements ScanStage {
    @Override
    public Schema schema() {
        return second.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return first.needs(second.needs(wanted));
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return first.rowsNeeded(second.rowsNeeded(rowsWanted));
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        Request between =
                new Request(request.run(), second.needs(request.columns()), second.rowsNeeded(request.limit()), null);
        return second.open(first.open(input, between), request);
    }
}

package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.Type;

/** {@code count}: the values that are not null. */
final class Counter extends Accumulator {
    private static final int COUNT = 0;

    Counter() {
        super(Type.INT64, 1);
    }

    @Override
    void add(Column values, Runs runs) {
        for (int run = 0; run < runs.count(); run++) {
            int count = runs.end(run) - runs.start(run);
            if (values.mayHaveNulls()) {
                for (int row = runs.start(run); row < runs.end(run); row++) {
                    count -= values.isNull(row) ? 1 : 0;
                }
            }
            set(runs.group(run), COUNT, get(runs.group(run), COUNT) + count);
        }
    }

    @Override
    void finish(Batch batch) {
        long[] out = batch.longs();
        for (int group = 0; group < batch.size(); group++) {
            out[group] = get(group, COUNT);
        }
    }
}

package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Type;

/** {@code last}. Like {@link FirstAccumulator} it keeps a null, so that several of them describe one row. */
final class LastAccumulator extends ValueAccumulator {
    LastAccumulator(Type type) {
        super(type);
    }

    @Override
    public void add(Column[] arguments, GroupRanges runs) {
        for (int run = 0; run < runs.count(); run++) {
            keep(runs.group(run), arguments[0], runs.end(run) - 1);
        }
    }
}

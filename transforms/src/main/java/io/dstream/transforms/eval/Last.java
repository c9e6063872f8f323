package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.Type;

/** {@code last}. Like {@link First} it keeps a null, so that several of them describe one row. */
final class Last extends Pick {
    Last(Type type) {
        super(type);
    }

    @Override
    void add(Column[] arguments, Runs runs) {
        for (int run = 0; run < runs.count(); run++) {
            keep(runs.group(run), arguments[0], runs.end(run) - 1);
        }
    }
}

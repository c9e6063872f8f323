package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.Type;

/** {@code first} and {@code last}. They keep a null, so that several of them describe one row. */
final class Edge extends Pick {
    private final boolean isLast;

    private Edge(Type type, boolean isLast) {
        super(type);
        this.isLast = isLast;
    }

    static Accumulator first(Type type) {
        return new Edge(type, false);
    }

    static Accumulator last(Type type) {
        return new Edge(type, true);
    }

    @Override
    void add(Column values, Runs runs) {
        for (int run = 0; run < runs.count(); run++) {
            if (isLast || isEmpty(runs.group(run))) {
                keep(runs.group(run), values, isLast ? runs.end(run) - 1 : runs.start(run));
            }
        }
    }
}

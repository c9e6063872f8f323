package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Selection;
import io.dstream.Type;

/** {@code first}, and so the keys. Groups are numbered as they appear, so their first values just make a column. */
final class First extends Accumulator {
    private final Selection rows = new Selection();
    private final ColumnBuffer gathered;
    private ColumnBuffer firsts;
    private long bytes;

    First(Type type) {
        super(type, 0);
        gathered = ColumnBuffer.of(type);
        firsts = ColumnBuffer.of(type);
    }

    @Override
    void add(Column[] arguments, Runs runs) {
        rows.clear();
        for (int run = 0, next = firsts.size(); next < runs.groupCount(); run++) {
            if (runs.group(run) == next) {
                rows.add(runs.start(run));
                next++;
            }
        }
        gathered.gather(arguments[0], rows);
        Column values = gathered.column();
        firsts.append(values, 0, values.size());
        bytes += values.byteSize(0, values.size());
    }

    @Override
    long bytes() {
        // Text is held in one array.
        return bytes > MOST_IN_ONE_BUFFER && !isFixedWidth() ? TOO_MANY_BYTES : 2 * bytes;
    }

    @Override
    int fit(int first, int count) {
        int fitting = Math.min(count, firsts.size() - first);
        while (fitting > 1 && firsts.column().byteSize(first, first + fitting) > RESULT_BYTES) {
            fitting /= 2;
        }
        return Math.max(fitting, 1);
    }

    @Override
    void finish(Batch batch, int first) {
        while (firsts.size() == 0 && batch.result().size() < batch.size()) {
            batch.result().appendNull();
        }
        if (firsts.size() > 0) {
            batch.result().append(firsts.column(), first, first + batch.size());
        }
    }

    @Override
    void clear() {
        super.clear();
        if (bytes > RESULT_BYTES) {
            firsts = ColumnBuffer.of(type());
        }
        firsts.clear();
        bytes = 0;
    }
}

package io.dstream.transforms.internal.operator.asof;

import io.dstream.Column;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results that are read, put at their places among so many. */
record SparseResults(Lookahead.Results read, BitSet places, int count) implements Lookahead.Results {
    @Override
    public Lookahead.Lookup newLookup() {
        Lookahead.Lookup lookup = read.newLookup();
        return (rows, first) -> {
            Lookahead.Answer found = lookup.find(rows, first);
            List<@Nullable Column> columns = found.columns(0, rows.size());
            List<@Nullable Column> all = new ArrayList<>();
            for (int index = 0, next = 0; index < count; index++) {
                all.add(places.get(index) ? columns.get(next++) : null);
            }
            return new Lookahead.WholeAnswer(all, null);
        };
    }

    @Override
    public long rowsAtOnce(long first, long rows) {
        return read.rowsAtOnce(first, rows);
    }

    @Override
    public void close() {
        read.close();
    }
}

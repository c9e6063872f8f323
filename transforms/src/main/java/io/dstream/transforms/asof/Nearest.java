package io.dstream.transforms.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.spill.SortKey;
import io.dstream.transforms.order.Numbering;
import io.dstream.transforms.order.SortedStream;
import io.dstream.transforms.window.Beside;
import io.dstream.transforms.window.ColumnSubset;
import io.dstream.transforms.window.GroupFunction;
import io.dstream.transforms.window.Timeline;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the match of each left row in one run. If the right table fits in memory, the left rows stream past it. If not,
 * their keys and times are sorted, merged with it, and the matches sorted back.
 *
 * @param left the left table
 * @param right the right table
 * @param sorted its rows, by keys and time
 * @param taken the positions of its columns that are the results
 * @param wanted which of those are read
 * @param match which row is taken
 * @param timeline how far away it may be
 */
record Nearest(
        AsOfTable left,
        AsOfTable right,
        Dstream sorted,
        List<Integer> taken,
        BitSet wanted,
        Match match,
        Timeline timeline)
        implements GroupFunction {
    @Override
    public List<Type> types() {
        return taken.stream()
                .map(position -> right.schema().field(position).type())
                .toList();
    }

    @Override
    public ColumnSubset reads() {
        return ColumnSubset.of(left.keysAndTime());
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        RightRows rights = new RightRows(sorted, right, run);
        if (rights.loadAll()) {
            return matched(rows, rights);
        }
        Numbering numbering = new Numbering(rows.schema());
        Request narrow = new Request(run, numbering.withNumbers(Request.allColumns(rows.schema())));
        Dstream lefts = new SortedStream(
                numbering.number(rows),
                SortKey.ascending(new AsOfTable(rows.schema(), left.keyCount()).keysAndTime()),
                narrow);
        BitSet results = new BitSet();
        wanted.stream().forEach(index -> results.set(numbering.row() + index));
        return numbering.restore(matched(lefts, rights), new Request(run, results));
    }

    private Dstream matched(Dstream lefts, RightRows rights) {
        return new NearestRows(lefts, rights, Beside.appending(lefts.schema(), types()), this);
    }
}

package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.ColumnSubset;
import io.dstream.transforms.internal.operator.window.WindowFunction;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the match of each left row, for one scan. If the right table fits in memory, the left rows stream past it. If not,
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
record AsOfMatcher(
        AsOfSide left,
        AsOfSide right,
        Dstream sorted,
        List<Integer> taken,
        BitSet wanted,
        AsOfDirection match,
        Timeline timeline)
        implements WindowFunction {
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
        AsOfRightRows rights = new AsOfRightRows(sorted, right, run);
        if (rights.loadAll()) {
            return matched(rows, rights);
        }
        RowNumbering numbering = new RowNumbering(rows.schema());
        Request narrow = new Request(run, numbering.withNumbers(Request.allColumns(rows.schema())));
        Dstream lefts = new SortOperator(
                numbering.number(rows),
                SortKey.ascending(new AsOfSide(rows.schema(), left.keyCount()).keysAndTime()),
                narrow);
        BitSet results = new BitSet();
        wanted.stream().forEach(index -> results.set(numbering.row() + index));
        return numbering.restore(matched(lefts, rights), new Request(run, results));
    }

    private Dstream matched(Dstream lefts, AsOfRightRows rights) {
        return new AsOfOperator(lefts, rights, WindowOperator.appending(lefts.schema(), types()), this);
    }
}

package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.hash.SortKey;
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
 * @param sorted the right rows, by keys and time
 * @param wanted which of the taken columns are read
 */
record AsOfMatcher(AsOfStage stage, Dstream sorted, BitSet wanted) implements WindowFunction {
    @Override
    public List<Type> types() {
        return stage.takenTypes();
    }

    @Override
    public ColumnSubset reads() {
        return ColumnSubset.of(stage.left().keysAndTime());
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        AsOfRightRows rights = new AsOfRightRows(sorted, stage.right(), run);
        if (rights.loadAll()) {
            return matched(rows, rights);
        }
        RowNumbering numbering = new RowNumbering(rows.schema());
        Request narrow = new Request(run, numbering.withNumbers(Request.allColumns(rows.schema())));
        Dstream lefts = new SortOperator(
                numbering.number(rows),
                SortKey.ascending(new AsOfSide(rows.schema(), stage.left().keyCount()).keysAndTime()),
                narrow);
        BitSet results = new BitSet();
        wanted.stream().forEach(index -> results.set(numbering.row() + index));
        return numbering.restore(matched(lefts, rights), new Request(run, results));
    }

    private Dstream matched(Dstream lefts, AsOfRightRows rights) {
        return new AsOfOperator(lefts, rights, WindowOperator.appending(lefts.schema(), types()), stage, wanted);
    }
}

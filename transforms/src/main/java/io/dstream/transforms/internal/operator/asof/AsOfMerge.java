package io.dstream.transforms.internal.operator.asof;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.held.BadRows;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.Pipelines;
import io.dstream.transforms.internal.operator.window.held.SortedLookup;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matches of an as-of join whose right table does not fit in memory. The left rows wait, while their keys and times are
 * sorted and merged with it, and the matches are sorted back.
 *
 * @param taken the positions of the right columns that are read
 * @param wanted which those are among all that the stage takes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record AsOfMerge(AsOfStage stage, PackedRows right, int[] taken, BitSet wanted) implements Lookahead {
    @Override
    public BitSet reads() {
        return ColumnNames.union(new BitSet(), stage.left().keysAndTime());
    }

    @Override
    public long buffers() {
        return 3 * SortOperator.buffers(taken.length + stage.left().keyCount() + 1);
    }

    @Override
    public Results resolve(Block block) {
        int[] ofLeft = stage.left().keysAndTime();
        int[] ofRight = stage.right().keysAndTime();
        int numbers = new RowNumbering(stage.left().schema()).row();
        Request lefts = new Request(block.run(), ColumnNames.union(new BitSet(), numbers));
        Request rights = new Request(block.run(), ColumnNames.union(ColumnNames.union(new BitSet(), taken), ofRight));
        AsOfDirection match = stage.match();
        Dstream matched = SortedLookup.of(
                Pipelines.sort(block.scanNumbered(reads(), false), lefts, ofLeft),
                Pipelines.sort(right.all().scan(rights.columns(), false), rights, ofRight),
                new SortedLookup.Neighbour(
                        ofLeft, ofRight, ofLeft.length - 1, match.isForward(), match.isStrict(), check()),
                taken);
        Results found = StoredResults.sortedBack(matched, block, false, new BadRows.First());
        return new Results() {
            @Override
            public Lookup newLookup() {
                Lookup lookup = found.newLookup();
                return (rows, first) -> withAbsent(lookup.find(rows, first).columns(0, rows.size()));
            }

            @Override
            public long rowsAtOnce(long first, long rows) {
                return found.rowsAtOnce(first, rows);
            }

            @Override
            public void close() {
                found.close();
            }
        };
    }

    private Answer withAbsent(List<@Nullable Column> read) {
        List<@Nullable Column> all = new ArrayList<>();
        for (int index = 0, next = 0; index < stage.taken().size(); index++) {
            all.add(wanted.get(index) ? read.get(next++) : null);
        }
        return new WholeAnswer(all, null);
    }

    private SortedLookup.Check check() {
        int[] keys = stage.left().keys();
        int leftTime = stage.left().time();
        int rightTime = stage.right().time();
        return (lefts, row, rights, neighbour) -> !JoinColumns.hasNullKey(lefts, keys, row)
                && stage.timeline().areWithinReach(lefts.column(leftTime), row, rights.column(rightTime), neighbour);
    }
}

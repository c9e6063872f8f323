package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.asof.AsOfDirection.Way;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.SortedLookup;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import java.util.Arrays;
import java.util.BitSet;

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
        return ColumnNames.setOf(stage.left().keysAndTime());
    }

    @Override
    public long buffers() {
        return (stage.match().way() == Way.NEAREST ? 5 : 3)
                * SortOperator.buffers(taken.length + stage.left().keyCount() + 1);
    }

    @Override
    public Results resolve(Block block) {
        int[] ofLeft = stage.left().keysAndTime();
        int numbers = new RowNumbering(stage.left().schema()).row();
        Request request = new Request(block.run(), ColumnNames.setOf(numbers));
        Dstream lefts = HeldPasses.sort(block.scanNumbered(reads()), request, ofLeft);
        Way way = stage.match().way();
        Dstream matched = way == Way.NEAREST ? withNearest(lefts) : withNeighbours(lefts, way == Way.FORWARD, taken);
        Results found = StoredResults.sortedBack(matched, block, false, new RowFailures.First());
        return new SparseResults(found, wanted, stage.taken().size());
    }

    /** Appends to sorted left rows some columns of their neighbours on one side. */
    private Dstream withNeighbours(Dstream lefts, boolean isForward, int[] columns) {
        int[] ofLeft = stage.left().keysAndTime();
        int[] ofRight = stage.right().keysAndTime();
        Request rights = new Request(right.run(), ColumnNames.union(ColumnNames.setOf(columns), ofRight));
        return SortedLookup.of(
                lefts,
                HeldPasses.sort(right.all().scan(rights.columns(), false), rights, ofRight),
                new SortedLookup.Neighbour(
                        ofLeft,
                        ofRight,
                        ofLeft.length - 1,
                        isForward,
                        stage.match().isStrict(),
                        check()),
                columns);
    }

    private Dstream withNearest(Dstream lefts) {
        int[] columns = Arrays.copyOf(taken, taken.length + 1);
        columns[taken.length] = stage.right().time();
        Dstream both = withNeighbours(withNeighbours(lefts, false, columns), true, columns);
        Schema schema =
                Schema.of(both.schema().fields().subList(0, lefts.schema().size() + taken.length));
        return MorselScan.append(
                both, new RowOperator(schema, () -> new NearerNeighbour(stage, schema, taken.length)), right.run());
    }

    private SortedLookup.Check check() {
        int[] keys = stage.left().keys();
        int leftTime = stage.left().time();
        int rightTime = stage.right().time();
        return (lefts, row, rights, neighbour) -> !JoinColumns.hasNullKey(lefts, keys, row)
                && stage.timeline().areWithinReach(lefts.column(leftTime), row, rights.column(rightTime), neighbour);
    }
}

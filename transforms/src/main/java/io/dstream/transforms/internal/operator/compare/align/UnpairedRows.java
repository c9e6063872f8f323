package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Run;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.List;

/** The rows of both sides that have no equal partner, to be paired by some of their columns. */
final class UnpairedRows implements AutoCloseable {
    final SortedSide left;
    final SortedSide right;
    private final int keyColumns;

    UnpairedRows(ComparedColumns columns, List<ColumnPair> keys, Run run) {
        left = new SortedSide(Side.LEFT, columns.schema(Side.LEFT), keys, run);
        right = new SortedSide(Side.RIGHT, columns.schema(Side.RIGHT), keys, run);
        keyColumns = keys.size();
    }

    void add(RowPairs pairs, int pair) {
        left.add(pairs.left, pairs.leftRows[pair]);
        right.add(pairs.right, pairs.rightRows[pair]);
    }

    KeyMerge paired() {
        return new KeyMerge(left.read(keyColumns), right.read(keyColumns));
    }

    @Override
    public void close() {
        left.close();
        right.close();
    }
}

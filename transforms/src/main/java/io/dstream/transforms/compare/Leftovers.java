package io.dstream.transforms.compare;

import io.dstream.Run;
import io.dstream.transforms.compare.equality.Side;
import java.util.List;

/** The rows of both sides that have no equal partner, to be paired by some of their columns. */
final class Leftovers implements AutoCloseable {
    final SortedRows left;
    final SortedRows right;
    private final int keyColumns;

    Leftovers(Columns columns, List<ColumnPair> keys, Run run) {
        left = new SortedRows(Side.LEFT, columns.schema(Side.LEFT), keys, run);
        right = new SortedRows(Side.RIGHT, columns.schema(Side.RIGHT), keys, run);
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

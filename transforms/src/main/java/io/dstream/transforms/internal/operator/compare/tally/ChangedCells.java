package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the pairs of rows that differ, a column at a time. {@link StoredCells} passes over the cells that are stored
 * alike, which are nearly all, and leaves the rest to the column's {@code Equality}.
 */
public final class ChangedCells {
    /** The pairs with a changed cell, or with only one row. */
    public final BitSet differing = new BitSet();

    private final List<ColumnPair> columns;
    private final BitSet[] changed;
    private final Gatherer lefts = new Gatherer();
    private final Gatherer rights = new Gatherer();

    public ChangedCells(List<ColumnPair> columns) {
        this.columns = columns;
        this.changed = new BitSet[columns.size()];
        Arrays.setAll(changed, column -> new BitSet());
    }

    /** Returns the pairs in which the column at an index of the list has changed. */
    public BitSet in(int column) {
        return changed[column];
    }

    /** Returns how many cells of a pair have changed. */
    public int count(int pair) {
        int count = 0;
        for (BitSet cells : changed) {
            count += cells.get(pair) ? 1 : 0;
        }
        return count;
    }

    /** Keeps only so many of the pairs. */
    public void cut(RowPairs pairs, int size) {
        differing.clear(size, pairs.size);
        for (BitSet cells : changed) {
            cells.clear(size, pairs.size);
        }
        pairs.size = size;
    }

    public void find(RowPairs pairs) {
        differing.clear();
        if (!pairs.areInStep) {
            for (int pair = 0; pair < pairs.size; pair++) {
                if (!pairs.isWhole(pair)) {
                    differing.set(pair);
                }
            }
        }
        boolean hasWholePairs = differing.cardinality() < pairs.size;
        if (hasWholePairs && !pairs.areInStep) {
            lefts.choose(pairs.leftRows, pairs.size);
            rights.choose(pairs.rightRows, pairs.size);
        }
        for (int index = 0; index < changed.length; index++) {
            ColumnPair column = columns.get(index);
            BitSet cells = changed[index];
            cells.clear();
            if (hasWholePairs) {
                suspect(column.position(), pairs, cells);
                if (column.isParsed()) {
                    suspect(column.textPosition(), pairs, cells);
                }
                acquit(column, pairs, cells);
                differing.or(cells);
            }
        }
    }

    private static void acquit(ColumnPair column, RowPairs pairs, BitSet cells) {
        for (int pair = cells.nextSetBit(0); pair >= 0; pair = cells.nextSetBit(pair + 1)) {
            if (!pairs.isWhole(pair)
                    || column.isEqual(pairs.left, pairs.leftRows[pair], pairs.right, pairs.rightRows[pair])) {
                cells.clear(pair);
            }
        }
    }

    private void suspect(int position, RowPairs pairs, BitSet cells) {
        Column left = pairs.left.column(position);
        Column right = pairs.right.column(position);
        if (!StoredCells.areComparable(left.type(), right.type())) {
            cells.set(0, pairs.size);
        } else if (pairs.areInStep) {
            StoredCells.markUnlike(left, right, pairs.size, cells);
        } else {
            StoredCells.markUnlike(lefts.of(left), rights.of(right), pairs.size, cells);
        }
    }

    /** Lines up the cells of one side by pair. Where a pair has no row there, any will do. */
    private static final class Gatherer {
        private final Map<Type, ColumnBuffer> buffers = new HashMap<>();
        private final Selection rows = new Selection();

        void choose(int[] rowOfPair, int pairs) {
            rows.clear();
            for (int pair = 0; pair < pairs; pair++) {
                rows.add(Math.max(rowOfPair[pair], 0));
            }
        }

        Column of(Column column) {
            ColumnBuffer buffer = buffers.computeIfAbsent(column.type(), ColumnBuffer::of);
            buffer.gather(column, rows);
            return buffer.column();
        }
    }
}

package io.dstream.transforms.internal.operator.compare.tally;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the pairs of rows that differ, a column at a time. A loop for each layout passes over the cells that are stored
 * alike, which are nearly all, and leaves the rest to the column's {@code Equality}.
 */
public final class ChangedCells {
    /** The pairs with a changed cell, or with only one row. */
    public final BitSet differing = new BitSet();

    private final List<ColumnPair> columns;
    private final BitSet[] changed;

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
        for (int pair = 0; pair < pairs.size; pair++) {
            if (!pairs.isWhole(pair)) {
                differing.set(pair);
            }
        }
        for (int index = 0; index < changed.length; index++) {
            ColumnPair column = columns.get(index);
            BitSet cells = changed[index];
            cells.clear();
            suspect(pairs.left.column(column.position()), pairs.right.column(column.position()), pairs, cells);
            if (column.isParsed()) {
                suspect(
                        pairs.left.column(column.textPosition()),
                        pairs.right.column(column.textPosition()),
                        pairs,
                        cells);
            }
            acquit(column, pairs, cells);
            differing.or(cells);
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

    private static void suspect(Column left, Column right, RowPairs pairs, BitSet cells) {
        boolean sameType = left.type().equals(right.type());
        boolean signed = left.type().isInteger()
                && right.type().isInteger()
                && !TypeRules.isUint64(left.type())
                && !TypeRules.isUint64(right.type());
        if (left instanceof LongColumn longs && (sameType || signed)) {
            suspectLongs(longs, (LongColumn) right, pairs, cells);
        } else if (left instanceof DoubleColumn doubles && right instanceof DoubleColumn others) {
            suspectDoubles(doubles, others, pairs, cells);
        } else if (left instanceof StringColumn text && sameType) {
            suspectTexts(text, (StringColumn) right, pairs, cells);
        } else {
            cells.set(0, pairs.size);
        }
        if (left.mayHaveNulls() || right.mayHaveNulls()) {
            suspectNulls(left, right, pairs, cells);
        }
    }

    private static void suspectLongs(LongColumn left, LongColumn right, RowPairs pairs, BitSet cells) {
        for (int pair = 0; pair < pairs.size; pair++) {
            if (pairs.isWhole(pair) && left.raw(pairs.leftRows[pair]) != right.raw(pairs.rightRows[pair])) {
                cells.set(pair);
            }
        }
    }

    private static void suspectDoubles(DoubleColumn left, DoubleColumn right, RowPairs pairs, BitSet cells) {
        for (int pair = 0; pair < pairs.size; pair++) {
            if (pairs.isWhole(pair) && left.raw(pairs.leftRows[pair]) != right.raw(pairs.rightRows[pair])) {
                cells.set(pair);
            }
        }
    }

    private static void suspectTexts(StringColumn left, StringColumn right, RowPairs pairs, BitSet cells) {
        for (int pair = 0; pair < pairs.size; pair++) {
            if (pairs.isWhole(pair) && left.compare(pairs.leftRows[pair], right, pairs.rightRows[pair]) != 0) {
                cells.set(pair);
            }
        }
    }

    private static void suspectNulls(Column left, Column right, RowPairs pairs, BitSet cells) {
        for (int pair = 0; pair < pairs.size; pair++) {
            if (pairs.isWhole(pair) && left.isNull(pairs.leftRows[pair]) != right.isNull(pairs.rightRows[pair])) {
                cells.set(pair);
            }
        }
    }
}

package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.sort.RangePairJob;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.ChangedCells;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Pairs the rows of a range of keys on a worker, and drops the pairs that are equal. It leaves two kinds of key open, for the caller
 * to settle in order: the first and the last, which may have rows in other ranges, and those that are wrongly repeated.
 */
final class RangeMatcher implements RangePairJob {
    private final boolean hasUniqueKeys;
    private final RowPairs pairs;
    private final ChangedCells changed;
    private final RangeSide left;
    private final RangeSide right;

    /**
     * Creates one lane's matcher.
     *
     * @param hasUniqueKeys whether the sides are sorted by the user's key, or else by all their columns. Then the rows without
     *     a partner are left open too, which keeps them in order.
     * @param leftovers takes the rows that have no equal partner
     */
    RangeMatcher(
            ComparedColumns columns, SortedSide left, SortedSide right, boolean hasUniqueKeys, UnpairedRows leftovers) {
        this.hasUniqueKeys = hasUniqueKeys;
        this.pairs = new RowPairs(columns);
        this.changed = new ChangedCells(
                columns.values.stream().map(ColumnPair::forAnotherThread).toList());
        this.left = new RangeSide(left, leftovers.left);
        this.right = new RangeSide(right, leftovers.right);
    }

    @Override
    public void prepare(Chunk leftRows, Chunk rightRows) {
        left.start(leftRows);
        right.start(rightRows);
        pairs.startOver(left.rows, right.rows);
        for (boolean isFirst = true; left.hasRow() || right.hasRow(); isFirst = false) {
            takeKey(isFirst);
            if (pairs.size == RowPairs.CAPACITY) {
                comparePairs();
            }
        }
        comparePairs();
        left.gather();
        right.gather();
    }

    private void takeKey(boolean isFirst) {
        int order = left.hasRow() && right.hasRow()
                ? left.keys.compare(left.position, right.keys, right.position)
                : Boolean.compare(right.hasRow(), left.hasRow());
        int leftStart = left.position;
        int rightStart = right.position;
        int lefts = order <= 0 ? left.passKey() : 0;
        int rights = order >= 0 ? right.passKey() : 0;
        if (isFirst || !(left.hasRow() || right.hasRow()) || (hasUniqueKeys && Math.max(lefts, rights) > 1)) {
            left.open.set(leftStart, left.position);
            right.open.set(rightStart, right.position);
        } else if (!hasUniqueKeys) {
            left.open.set(leftStart + Math.min(lefts, rights), left.position);
            right.open.set(rightStart + Math.min(lefts, rights), right.position);
        } else if (order == 0) {
            pairs.add(leftStart, rightStart);
        } else {
            left.unequal.set(leftStart, left.position);
            right.unequal.set(rightStart, right.position);
        }
    }

    private void comparePairs() {
        changed.find(pairs);
        for (int pair = changed.differing.nextSetBit(0); pair >= 0; pair = changed.differing.nextSetBit(pair + 1)) {
            left.unequal.set(pairs.leftRows[pair]);
            right.unequal.set(pairs.rightRows[pair]);
        }
        pairs.size = 0;
    }

    @Override
    public void deliver() {
        left.deliver();
        right.deliver();
    }

    private static final class RangeSide {
        final KeyEncoder keys;
        final BitSet open = new BitSet();
        final BitSet unequal = new BitSet();

        /** The rows without their encoded keys. */
        Chunk rows;

        int position;

        private final SortedSide side;
        private final SortedSide leftovers;
        private final Selection selected = new Selection();
        private final ChunkBuffer openBuffer;
        private final ChunkBuffer unequalBuffer;
        private Chunk withKeys;
        private Chunk openRows;
        private Chunk unequalRows;

        RangeSide(SortedSide side, SortedSide leftovers) {
            this.side = side;
            this.leftovers = leftovers;
            this.keys = side.newKeyEncoder();
            this.openBuffer = new ChunkBuffer(side.withEncodedKeys);
            this.unequalBuffer = new ChunkBuffer(side.schema);
            this.rows = unequalBuffer.chunk();
            this.withKeys = rows;
            this.openRows = rows;
            this.unequalRows = rows;
        }

        void start(Chunk sorted) {
            withKeys = sorted;
            rows = sorted.with(side.schema, Arrays.copyOf(sorted.columns(), side.schema.size()));
            keys.encode(sorted);
            open.clear();
            unequal.clear();
            position = 0;
        }

        boolean hasRow() {
            return position < rows.size();
        }

        /** Moves past the rows with the next key, and returns how many they are. */
        int passKey() {
            int first = position++;
            while (hasRow() && keys.compare(position, keys, first) == 0) {
                position++;
            }
            return position - first;
        }

        void gather() {
            openRows = openBuffer.filter(withKeys, select(open));
            unequalRows = unequalBuffer.filter(rows, select(unequal));
        }

        private Selection select(BitSet some) {
            selected.clear();
            for (int row = some.nextSetBit(0); row >= 0; row = some.nextSetBit(row + 1)) {
                selected.add(row);
            }
            return selected;
        }

        void deliver() {
            side.keepOpen(openRows);
            leftovers.add(unequalRows);
        }
    }
}

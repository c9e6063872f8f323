package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.transforms.compare.DuplicateKeys;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.ChangedCells;
import io.dstream.transforms.internal.operator.compare.tally.DifferenceTally;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import io.dstream.transforms.internal.operator.compare.tally.ValueContrast;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Pairs rows by key, or as multisets. It first drops all rows that have an equal partner, and then pairs what is left.
 *
 * <p>With a key, both sides are sorted by that alone, which is much the faster. Only rows that share their key are sorted
 * again, by all their values.
 */
public final class ValueAligner implements RowAligner {
    private final ComparedColumns columns;
    private final Dstream left;
    private final Dstream right;
    private final Run run;
    private final UnpairedRows leftovers;
    private final DuplicateCount leftDuplicates = new DuplicateCount();
    private final DuplicateCount rightDuplicates = new DuplicateCount();
    private @Nullable KeyMerge paired;

    public ValueAligner(ComparedColumns columns, Dstream left, Dstream right, Run run) {
        this.columns = columns;
        this.left = left;
        this.right = right;
        this.run = run;
        this.leftovers = new UnpairedRows(columns, columns.keys.isEmpty() ? columns.values : columns.keys, run);
    }

    @Override
    public boolean next(RowPairs pairs) {
        if (paired == null) {
            if (columns.keys.isEmpty()) {
                EqualRowMatcher.cancel(left, right, columns, leftovers, run);
            } else {
                try (DeferredRows duplicates = new DeferredRows(columns, run)) {
                    cancelUniqueKeys(pairs, duplicates);
                    duplicates.cancelEqual(leftovers);
                }
            }
            paired = leftovers.paired();
        }
        return paired.next(pairs);
    }

    private void cancelUniqueKeys(RowPairs pairs, DeferredRows duplicates) {
        try (SortedSide leftRows = new SortedSide(Side.LEFT, left.schema(), columns.keys, run);
                SortedSide rightRows = new SortedSide(Side.RIGHT, right.schema(), columns.keys, run)) {
            leftRows.fill(left);
            rightRows.fill(right);
            KeyMerge merge = leftRows.matchInRanges(
                    rightRows, () -> new RangeMatcher(columns, leftRows, rightRows, true, leftovers));
            ChangedCells changed = new ChangedCells(columns.values);
            while (merge.next(pairs)) {
                changed.find(pairs);
                BitSet differing = changed.differing;
                if (merge.left().hasDuplicates() || merge.right().hasDuplicates()) {
                    holdDuplicates(merge, pairs, duplicates, differing);
                }
                for (int pair = differing.nextSetBit(0); pair >= 0; pair = differing.nextSetBit(pair + 1)) {
                    leftovers.add(pairs, pair);
                }
            }
        }
    }

    private void holdDuplicates(KeyMerge merge, RowPairs pairs, DeferredRows duplicates, BitSet differing) {
        for (int pair = 0; pair < pairs.size; pair++) {
            boolean onLeft = leftDuplicates.count(merge.left(), pairs.leftRows[pair]);
            boolean onRight = rightDuplicates.count(merge.right(), pairs.rightRows[pair]);
            if (onLeft || onRight) {
                duplicates.add(pairs, pair, 1);
                differing.clear(pair);
            }
        }
    }

    @Override
    public void finish(DifferenceTally tally) {
        tally.leftDuplicates = leftDuplicates.result();
        tally.rightDuplicates = rightDuplicates.result();
    }

    @Override
    public void close() {
        leftovers.close();
    }

    private final class DuplicateCount {
        private long keys;
        private long rows;
        private String first = "";

        /** Counts a row if it shares its key, and tells whether it does. */
        boolean count(SortedKeyCursor side, int row) {
            if (row == RowPairs.NONE || !side.isDuplicate(row)) {
                return false;
            }
            if (rows++ == 0) {
                first = ValueContrast.row(columns.keys, side.rows(), row);
            }
            keys += side.repeats(row) ? 0 : 1;
            return true;
        }

        DuplicateKeys result() {
            return new DuplicateKeys(keys, rows, first);
        }
    }
}

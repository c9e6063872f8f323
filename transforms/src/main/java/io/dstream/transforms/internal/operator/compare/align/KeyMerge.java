package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;

/** Pairs the rows of two sorted sides that have the same key: the first with the first, and so on, never multiplied. */
record KeyMerge(SortedKeyCursor left, SortedKeyCursor right) {
    /** Replaces some pairs by the next ones, and tells whether there were any. */
    boolean next(RowPairs pairs) {
        boolean hasLeft = left.hasRow();
        boolean hasRight = right.hasRow();
        pairs.startOver(left.rows(), right.rows());
        if (hasLeft && hasRight) {
            merge(pairs);
        } else {
            SortedKeyCursor rest = hasLeft ? left : right;
            for (; rest.position < rest.rows().size() && pairs.size < RowPairs.CAPACITY; rest.position++) {
                pairs.add(hasLeft ? rest.position : RowPairs.NONE, hasLeft ? RowPairs.NONE : rest.position);
            }
        }
        return pairs.size > 0;
    }

    private void merge(RowPairs pairs) {
        while (addEqualKeys(pairs)) {
            if (left.keys().compare(left.position, right.keys(), right.position) < 0) {
                pairs.add(left.position++, RowPairs.NONE);
            } else {
                pairs.add(RowPairs.NONE, right.position++);
            }
        }
    }

    /** Takes a stretch of rows that are in step, as nearly all are, and tells whether unequal keys ended it. */
    private boolean addEqualKeys(RowPairs pairs) {
        KeyEncoder leftKeys = left.keys();
        KeyEncoder rightKeys = right.keys();
        int leftStart = left.position;
        int rightStart = right.position;
        int most = Math.min(
                Math.min(leftKeys.size() - leftStart, rightKeys.size() - rightStart), RowPairs.CAPACITY - pairs.size);
        int count = 0;
        for (; count < most && leftKeys.compare(leftStart + count, rightKeys, rightStart + count) == 0; count++) {
            pairs.add(leftStart + count, rightStart + count);
        }
        left.position += count;
        right.position += count;
        return count < most;
    }
}

package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.tally.ChangedCells;
import io.dstream.transforms.internal.operator.compare.tally.DifferenceTally;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;

/**
 * Walks two scans in step, taking as many rows at a time as both have at hand. Where rows differ because one side lacks
 * some, it cuts the pairs short, and goes on from there with those rows alone.
 */
public final class PositionAligner implements RowAligner {
    /** Pairs after a cut were compared in vain, so after one it starts again with few. */
    private static final int FEWEST_PAIRS = 16;

    private final LookaheadCursor left;
    private final LookaheadCursor right;
    private final int segmentStarts;
    private final GapFinder gaps;
    private final ReorderDetector reordering;
    private int mostPairs = RowPairs.CAPACITY;

    /** The rows that must be at hand for the search that the next pair needs. */
    private int rowsWanted;

    /** How many of the next rows are only on the left or, if negative, only on the right. */
    private int gap;

    private int leftTaken;
    private int rightTaken;
    private long changedBoundaries;
    private long firstChangedBoundary;

    public PositionAligner(ComparedColumns columns, Dstream left, Dstream right, Run run) {
        this.left = new LookaheadCursor(left);
        this.right = new LookaheadCursor(right);
        this.segmentStarts = columns.segmentStarts;
        this.gaps = new GapFinder(columns, this.left, this.right);
        this.reordering = new ReorderDetector(columns, run);
    }

    @Override
    public boolean next(RowPairs pairs) {
        left.pass(leftTaken);
        right.pass(rightTaken);
        leftTaken = 0;
        rightTaken = 0;
        if (rowsWanted > 0) {
            left.extend(rowsWanted);
            right.extend(rowsWanted);
            rowsWanted = 0;
        }
        pairs.startOver(left.rows(), right.rows());
        pairs.leftBefore = left.rowsBefore;
        pairs.rightBefore = right.rowsBefore;
        int leftRows = gap == 0 ? pairs.left.size() : Math.max(gap, 0);
        int rightRows = gap == 0 ? pairs.right.size() : Math.max(-gap, 0);
        if (leftRows > 0 && rightRows > 0) {
            pairs.pairInStep(Math.min(Math.min(leftRows, rightRows), mostPairs));
        } else {
            for (int row = 0; row < Math.min(leftRows + rightRows, RowPairs.CAPACITY); row++) {
                pairs.add(leftRows > 0 ? row : RowPairs.NONE, rightRows > 0 ? row : RowPairs.NONE);
            }
        }
        gap = 0;
        return pairs.size > 0;
    }

    @Override
    public void review(RowPairs pairs, ChangedCells changed) {
        boolean hasLeft = pairs.leftRows[0] != RowPairs.NONE;
        boolean hasRight = pairs.rightRows[0] != RowPairs.NONE;
        if (hasLeft && hasRight) {
            int kept = pairsBeforeGap(pairs, changed);
            mostPairs = Math.min(gap == 0 ? 2 * mostPairs : Math.max(FEWEST_PAIRS, 2 * kept), RowPairs.CAPACITY);
            changed.cut(pairs, kept);
            compareSegments(pairs);
        }
        leftTaken = hasLeft ? pairs.size : 0;
        rightTaken = hasRight ? pairs.size : 0;
        boolean leftIsLonger = pairs.right.size() == 0 && left.rowsBefore + leftTaken > right.rowsBefore;
        boolean rightIsLonger = pairs.left.size() == 0 && right.rowsBefore + rightTaken > left.rowsBefore;
        if (leftIsLonger || rightIsLonger) {
            reordering.ruleOut();
        }
        reordering.add(pairs, changed.differing);
    }

    /** It also stops at a pair that cannot be judged before more rows are at hand. */
    private int pairsBeforeGap(RowPairs pairs, ChangedCells changed) {
        for (int pair = changed.differing.nextSetBit(0); pair >= 0; pair = changed.differing.nextSetBit(pair + 1)) {
            if (!sees(pair, 1)) {
                return pair;
            }
            int cells = changed.count(pair);
            int reach = gaps.reach(pair, cells);
            if (!sees(pair, reach)) {
                return pair;
            }
            gap = gaps.find(pair, cells, reach);
            if (gap != 0) {
                return pair;
            }
        }
        return pairs.size;
    }

    private boolean sees(int pair, int reach) {
        int rows = GapFinder.rowsNeeded(reach);
        boolean sees = left.sees(pair + rows) && right.sees(pair + rows);
        rowsWanted = sees ? 0 : rows;
        return sees;
    }

    private void compareSegments(RowPairs pairs) {
        for (int pair = 0; segmentStarts >= 0 && pair < pairs.size; pair++) {
            boolean startsAlike =
                    pairs.left.column(segmentStarts).sameKey(pair, pairs.right.column(segmentStarts), pair);
            if (!startsAlike && changedBoundaries++ == 0) {
                firstChangedBoundary = pairs.rowNumber(pair);
            }
        }
    }

    @Override
    public void finish(DifferenceTally tally) {
        tally.changedBoundaries = changedBoundaries;
        tally.firstChangedBoundary = firstChangedBoundary;
        tally.onlyOrderDiffers = left.rowsBefore == right.rowsBefore && reordering.explainsAll();
    }

    @Override
    public void close() {
        reordering.close();
    }
}

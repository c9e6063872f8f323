package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import java.util.stream.IntStream;

/**
 * Decides whether two rows differ because one side lacks some rows there, by trying the rows ahead against each other.
 * It looks only at the rows, never at where chunks end. Far searches draw on a credit that grows with the rows passed, so
 * that tables which differ everywhere still take linear time.
 */
final class GapFinder {
    private static final int LONGEST_GAP = 1000;

    /** How many more rows than a gap has are tried after it. */
    private static final int HORIZON = 32;

    /** So many rows that fit in a row are no accident. */
    private static final int CONVINCING_ROWS = 8;

    private static final int CONVINCING_CELLS = 6;

    /** Credit counts comparisons of cells. */
    private static final long MOST_CREDIT = 1 << 21;

    private static final int CREDIT_PER_ROW = 2;

    private final ColumnPair[] columns;
    private final LookaheadCursor left;
    private final LookaheadCursor right;
    private long credit = MOST_CREDIT;
    private long latestRow = -2;
    private int latestCells;

    // The search under way: the pair that it starts from, and the rows that it may look at.
    private Chunk leftRows;
    private Chunk rightRows;
    private int start;
    private int seen;

    GapFinder(ComparedColumns columns, LookaheadCursor left, LookaheadCursor right) {
        this.columns = columns.values.toArray(ColumnPair[]::new);
        this.left = left;
        this.right = right;
        this.leftRows = Chunk.empty(columns.schema(Side.LEFT));
        this.rightRows = Chunk.empty(columns.schema(Side.RIGHT));
    }

    /** Returns how many rows a search looks at, from its pair on. */
    static int rowsNeeded(int reach) {
        return 2 * reach + HORIZON;
    }

    /** Returns the longest gap to look for at a pair with so many changed cells. Its next pair must be at hand. */
    int reach(int pair, int cells) {
        long row = left.rowsBefore + pair;
        boolean isWorse = row != latestRow + 1 || cells > latestCells;
        // Half is saved for rows that are wholly unlike, so that noise in a few columns cannot use it up.
        boolean isWorthIt = 2 * cells > columns.length ? creditAt(row) > 0 : isWorse && creditAt(row) > MOST_CREDIT / 2;
        if (!isWorthIt) {
            return 1;
        }
        lookFrom(pair, 2);
        return exists(1, 1) && changedCells(1, 1, 0) == 0 ? 1 : LONGEST_GAP;
    }

    private long creditAt(long row) {
        return Math.min(MOST_CREDIT, credit + (row - latestRow) * CREDIT_PER_ROW);
    }

    private void lookFrom(int pair, int rows) {
        leftRows = left.rows();
        rightRows = right.rows();
        start = pair;
        seen = rows;
    }

    /** Returns how many rows from a pair on are only on the left, or the negative count of those only on the right. */
    int find(int pair, int cells, int reach) {
        long row = left.rowsBefore + pair;
        credit = creditAt(row);
        latestRow = row;
        latestCells = cells;
        lookFrom(pair, rowsNeeded(reach));
        int best = 0;
        int allowed = Math.min(cells - 1, columns.length / 2);
        int bound = allowed;
        for (int length = 1; length <= reach && bound >= 0 && (exists(length, 0) || exists(0, length)); length++) {
            for (int gap = length; gap >= -length && bound >= 0; gap -= 2 * length) {
                int changed = afterGap(gap, 0, bound);
                credit -= length > 1 ? bound + 1 : 0;
                if (changed <= bound && isBorneOut(gap, allowed, changed == 0)) {
                    best = gap;
                    bound = changed - 1;
                }
            }
        }
        return best;
    }

    /** Tells whether the rows after a gap go on fitting, and better than they would without it. */
    private boolean isBorneOut(int gap, int allowed, boolean isExact) {
        int length = Math.abs(gap);
        int fitting = 0;
        int gainedCells = 0;
        int gainedRows = 0;
        boolean fitsWithout = false;
        for (; fitting < length + HORIZON; fitting++) {
            int changed = afterGap(gap, fitting, allowed);
            if (changed > allowed) {
                break;
            }
            int without = afterGap(0, fitting, columns.length);
            fitsWithout |= without <= allowed;
            gainedCells += Math.min(without, columns.length) - changed;
            gainedRows += Integer.signum(without - changed);
        }
        credit -= length > 1 ? 2L * fitting * columns.length : 0;
        boolean fitsToEnd = !exists(fitting + Math.max(gap, 0), fitting + Math.max(-gap, 0));
        if (fitsToEnd && evensOut(gap)) {
            return gainedRows > 0;
        }
        if ((fitsToEnd || fitting == length + HORIZON) && gainedRows > length) {
            return isExact || fitting >= CONVINCING_ROWS;
        }
        if (fitsWithout || fitting < (isExact ? Math.min(length, CONVINCING_ROWS) : CONVINCING_ROWS)) {
            return false;
        }
        // Another gap or change follows soon. Two rows that have only swapped places are changed, not missing.
        return (fitting > 1 && gainedCells >= CONVINCING_CELLS)
                || (gainedCells > 1 && !fitsAgainWithoutGap(fitting, allowed));
    }

    /** Tells whether the tables end soon, and a gap leaves them as long as each other. */
    private boolean evensOut(int gap) {
        return left.endsWithin(start + seen)
                && right.endsWithin(start + seen)
                && leftRows.size() - rightRows.size() == gap;
    }

    private boolean fitsAgainWithoutGap(int from, int allowed) {
        return IntStream.range(from, from + CONVINCING_ROWS).anyMatch(step -> afterGap(0, step, allowed) <= allowed);
    }

    /** Counts the changed cells in a pair some steps after a gap, but stops above a limit, as it does past the end. */
    private int afterGap(int gap, int step, int limit) {
        int leftStep = step + Math.max(gap, 0);
        int rightStep = step + Math.max(-gap, 0);
        return exists(leftStep, rightStep) ? changedCells(leftStep, rightStep, limit) : limit + 1;
    }

    private boolean exists(int leftStep, int rightStep) {
        return Math.max(leftStep, rightStep) < seen
                && start + leftStep < leftRows.size()
                && start + rightStep < rightRows.size();
    }

    private int changedCells(int leftStep, int rightStep, int limit) {
        int changed = 0;
        for (int index = 0; index < columns.length && changed <= limit; index++) {
            changed += columns[index].isEqual(leftRows, start + leftStep, rightRows, start + rightStep) ? 0 : 1;
        }
        return changed;
    }
}

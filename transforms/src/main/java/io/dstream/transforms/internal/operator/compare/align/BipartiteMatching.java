package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;

/**
 * A largest matching of left rows to right rows, by augmenting paths from a greedy start. Identical rows, which lie
 * together, are tried as one: otherwise columns of few values would take quadratic time.
 */
final class BipartiteMatching {
    /** Tells whether two rows may be partners. */
    interface Edges {
        boolean join(int leftRow, int rightRow);
    }

    private final Edges edges;
    private final int[] ofLeft;
    private final int[] ofRight;

    /** The right rows that each left row can possibly join. */
    private final int[] starts;

    private final int[] ends;

    /** Leads from each right row towards the next one that has not been visited, which leads to itself. */
    private final int[] unvisited;

    /** For each row, where its range of identical rows ends. */
    private final int[] leftRangeEnds;

    private final int[] rightRangeEnds;

    /** By the last row of a left range, how far its search through the right rows has come. */
    private final int[] searched;

    /** Takes rows that are sorted, and an order that is 0 for a range of right rows that never moves back. */
    BipartiteMatching(int[] leftRangeEnds, int[] rightRangeEnds, IntBinaryOperator order, Edges edges) {
        int leftRows = leftRangeEnds.length;
        int rightRows = rightRangeEnds.length;
        this.leftRangeEnds = leftRangeEnds;
        this.rightRangeEnds = rightRangeEnds;
        searched = new int[leftRows];
        this.edges = edges;
        ofLeft = new int[leftRows];
        ofRight = new int[rightRows];
        starts = new int[leftRows];
        ends = new int[leftRows];
        unvisited = new int[rightRows + 1];
        Arrays.fill(ofLeft, RowPairs.NONE);
        Arrays.fill(ofRight, RowPairs.NONE);
        findRanges(order);
        matchGreedily();
        for (boolean grew = true; grew; ) {
            grew = augment();
        }
    }

    BitSet unmatched(Side side) {
        int[] partners = side.of(ofLeft, ofRight);
        BitSet rows = new BitSet();
        for (int row = 0; row < partners.length; row++) {
            if (partners[row] == RowPairs.NONE) {
                rows.set(row);
            }
        }
        return rows;
    }

    private void findRanges(IntBinaryOperator order) {
        for (int row = 0, start = 0, end = 0; row < ofLeft.length; row++) {
            while (start < ofRight.length && order.applyAsInt(row, start) > 0) {
                start++;
            }
            while (end < ofRight.length && order.applyAsInt(row, end) >= 0) {
                end++;
            }
            starts[row] = start;
            ends[row] = end;
        }
    }

    private void forgetVisits() {
        Arrays.setAll(unvisited, row -> row);
        System.arraycopy(starts, 0, searched, 0, starts.length);
    }

    private void matchGreedily() {
        forgetVisits();
        for (int row = 0; row < ofLeft.length; row++) {
            int partner = visitNeighbour(row);
            if (partner != RowPairs.NONE) {
                ofLeft[row] = partner;
                ofRight[partner] = row;
            }
        }
    }

    /** Searches from each unmatched left row, visiting no right row twice, and tells whether that matched any. */
    private boolean augment() {
        if (unmatched(Side.RIGHT).isEmpty()) {
            return false;
        }
        forgetVisits();
        int[] queue = new int[ofLeft.length];
        int[] reachedFrom = new int[ofRight.length];
        boolean grew = false;
        for (int row = 0; row < ofLeft.length; row++) {
            grew |= ofLeft[row] == RowPairs.NONE && search(row, queue, reachedFrom);
        }
        return grew;
    }

    private boolean search(int root, int[] queue, int[] reachedFrom) {
        queue[0] = root;
        for (int head = 0, tail = 1; head < tail; head++) {
            int row = queue[head];
            for (int next = visitNeighbour(row); next != RowPairs.NONE; next = visitNeighbour(row)) {
                reachedFrom[next] = row;
                if (ofRight[next] == RowPairs.NONE) {
                    flipPathTo(next, reachedFrom);
                    return true;
                }
                queue[tail++] = ofRight[next];
            }
        }
        return false;
    }

    private void flipPathTo(int end, int[] reachedFrom) {
        for (int rightRow = end; rightRow != RowPairs.NONE; ) {
            int leftRow = reachedFrom[rightRow];
            int former = ofLeft[leftRow];
            ofLeft[leftRow] = rightRow;
            ofRight[rightRow] = leftRow;
            rightRow = former;
        }
    }

    /** Visits the first right row that is unvisited and joins a left row, and returns it. */
    private int visitNeighbour(int leftRow) {
        int range = leftRangeEnds[leftRow] - 1;
        for (int row = firstUnvisited(searched[range]);
                row < ends[leftRow];
                row = firstUnvisited(rightRangeEnds[row])) {
            if (edges.join(leftRow, row)) {
                unvisited[row] = row + 1;
                searched[range] = row + 1;
                return row;
            }
        }
        searched[range] = ends[leftRow];
        return RowPairs.NONE;
    }

    private int firstUnvisited(int from) {
        int row = from;
        while (unvisited[row] != row) {
            unvisited[row] = unvisited[unvisited[row]];
            row = unvisited[row];
        }
        return row;
    }
}

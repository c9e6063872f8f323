package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ResourceException;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.operator.compare.equality.AnyNumber;
import io.dstream.transforms.internal.operator.compare.equality.Equality;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Pairs off as many rows as can be that are equal within tolerances. Being near is not transitive, and sorting does not
 * line up rows that are near in several columns, so this takes a {@link BipartiteMatching}.
 *
 * <p>The rows come keyed by their exact columns, and within a key sorted by the first tolerant one, the lead. Only rows
 * that a chain of near leads connects can affect each other. One such cluster is held at a time.
 */
final class NearRowMatcher {
    private final SortedKeyCursor left;
    private final SortedKeyCursor right;
    private final List<ColumnPair> tolerant;
    private final @Nullable ColumnPair lead;

    /** Whether the lead has fractions, to which its tolerance applies, among whole numbers, to which it does not. */
    private final boolean hasMixedLead;

    private final UnpairedRows leftovers;
    private final MemoryBudget budget;
    private final RowCluster leftCluster;
    private final RowCluster rightCluster;
    private long[] key = {};

    /** Whether a cluster of this key was matched in parts, and the sides that have had leftovers since. */
    private boolean wasSplit;

    private final Set<Side> doubted = new HashSet<>();

    NearRowMatcher(
            KeyMerge rows,
            List<ColumnPair> tolerant,
            boolean hasMixedLead,
            UnpairedRows leftovers,
            MemoryBudget budget) {
        this.left = rows.left();
        this.right = rows.right();
        this.hasMixedLead = hasMixedLead;
        this.tolerant = tolerant;
        this.lead = canLead(tolerant.get(0)) ? tolerant.get(0) : null;
        this.leftovers = leftovers;
        this.budget = budget;
        this.leftCluster = new RowCluster(left.rows().schema());
        this.rightCluster = new RowCluster(right.rows().schema());
    }

    /** Tells whether the values that are near a given one lie together in sorted order. */
    static boolean canLead(ColumnPair column) {
        Equality.Family family = column.equality().family;
        return family == Equality.Family.TIMES
                || (family == Equality.Family.NUMBERS
                        && column.equality().tolerance.relative() < 1);
    }

    void cancel() {
        while (left.hasRow() || right.hasRow()) {
            int order = left.hasRow() && right.hasRow()
                    ? compare(left.position, right.position)
                    : Boolean.compare(right.hasRow(), left.hasRow());
            if (order != 0) {
                Side side = order < 0 ? Side.LEFT : Side.RIGHT;
                SortedKeyCursor rows = side.of(left, right);
                leave(side, rows.rows(), rows.position, wasSplit && rows.keys().compare(rows.position, key) == 0);
                rows.position++;
            } else if (isSafePair() || isLoneMatch(left.position, right.position)) {
                left.position++;
                right.position++;
            } else {
                matchCluster();
            }
        }
    }

    /** Orders two rows of the current batches, and returns 0 if they may be equal. */
    private int compare(int leftRow, int rightRow) {
        int order = left.keys().compare(leftRow, right.keys(), rightRow);
        return order != 0 ? order : compareLeads(left.rows(), leftRow, right.rows(), rightRow);
    }

    private int compareLeads(Chunk lefts, int leftRow, Chunk rights, int rightRow) {
        if (lead == null || lead.isEqual(lefts, leftRow, rights, rightRow)) {
            return 0;
        }
        Column leftLeads = lefts.column(lead.position());
        Column rightLeads = rights.column(lead.position());
        boolean mayHaveNearBetween = hasMixedLead
                && !leftLeads.isNull(leftRow)
                && !rightLeads.isNull(rightRow)
                && lead.equality().tolerance.covers(leftLeads, leftRow, rightLeads, rightRow);
        return mayHaveNearBetween ? 0 : lead.equality().compare(leftLeads, leftRow, rightLeads, rightRow);
    }

    /**
     * In one column, pairing the lowest two that are near is never a mistake, unless the tolerance reaches from one whole
     * number to another and does not apply between them.
     */
    private boolean isSafePair() {
        if (lead == null || tolerant.size() > 1) {
            return false;
        }
        if (!hasMixedLead) {
            return true;
        }
        Column leftLeads = left.rows().column(lead.position());
        Column rightLeads = right.rows().column(lead.position());
        return lead.equality().compare(leftLeads, left.position, rightLeads, right.position) == 0
                || lead.equality().tolerance.around(AnyNumber.approximately(leftLeads, left.position)) < 0.5;
    }

    private boolean areEqual(Chunk lefts, int leftRow, Chunk rights, int rightRow) {
        for (int index = 0; index < tolerant.size(); index++) {
            if (!tolerant.get(index).isEqual(lefts, leftRow, rights, rightRow)) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether two rows are equal and a cluster by themselves, as most are. */
    private boolean isLoneMatch(int leftRow, int rightRow) {
        return leftRow + 1 < left.rows().size()
                && rightRow + 1 < right.rows().size()
                && compare(leftRow + 1, rightRow) != 0
                && compare(leftRow, rightRow + 1) != 0
                && areEqual(left.rows(), leftRow, right.rows(), rightRow);
    }

    private void matchCluster() {
        if (!wasSplit || left.keys().compare(left.position, key) != 0) {
            key = left.keys().copy(left.position);
            wasSplit = false;
            doubted.clear();
        }
        for (boolean takesLeft = true, takesRight = true; takesLeft || takesRight; ) {
            if (takesLeft) {
                leftCluster.take(left);
            }
            if (takesRight) {
                rightCluster.take(right);
            }
            if (leftCluster.bytes() + rightCluster.bytes() > budget.step() / 2) {
                makeRoom();
            }
            takesLeft = hasKey(left)
                    && rightCluster.size() > 0
                    && compareLeads(left.rows(), left.position, rightCluster.rows(), rightCluster.size() - 1) <= 0;
            takesRight = hasKey(right)
                    && leftCluster.size() > 0
                    && compareLeads(leftCluster.rows(), leftCluster.size() - 1, right.rows(), right.position) >= 0;
        }
        dropMatches();
        for (Side side : Side.values()) {
            RowCluster cluster = side.of(leftCluster, rightCluster);
            for (int row = 0; row < cluster.size(); row++) {
                leave(side, cluster.rows(), row, wasSplit);
            }
            cluster.keep(new BitSet());
        }
    }

    private boolean hasKey(SortedKeyCursor rows) {
        return rows.hasRow() && rows.keys().compare(rows.position, key) == 0;
    }

    private void makeRoom() {
        wasSplit = true;
        dropMatches();
        if (leftCluster.bytes() + rightCluster.bytes() > budget.step() / 4) {
            throw tooMany();
        }
    }

    private void dropMatches() {
        Chunk lefts = leftCluster.rows();
        Chunk rights = rightCluster.rows();
        BipartiteMatching matching = new BipartiteMatching(
                leftCluster.rangeEnds(tolerant),
                rightCluster.rangeEnds(tolerant),
                (leftRow, rightRow) -> compareLeads(lefts, leftRow, rights, rightRow),
                (leftRow, rightRow) -> areEqual(lefts, leftRow, rights, rightRow));
        leftCluster.keep(matching.unmatched(Side.LEFT));
        rightCluster.keep(matching.unmatched(Side.RIGHT));
    }

    /** Matching in parts is as good as any if it uses up one side. If not, the tables might yet be equal. */
    private void leave(Side side, Chunk rows, int row, boolean isInDoubt) {
        if (isInDoubt && doubted.add(side) && doubted.size() == 2) {
            throw tooMany();
        }
        side.of(leftovers.left, leftovers.right).add(rows, row);
    }

    private ResourceException tooMany() {
        return budget.exceeded(
                "Pairing the rows that lie within the tolerance of one another",
                budget.step(),
                "Give a key that tells them apart or a smaller tolerance");
    }
}

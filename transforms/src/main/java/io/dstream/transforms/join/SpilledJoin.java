package io.dstream.transforms.join;

import io.dstream.Budget;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Type;
import io.dstream.spill.SortKey;
import io.dstream.spill.Sorter;
import io.dstream.transforms.order.Numbering;
import io.dstream.transforms.order.SortedStream;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins tables of any size: sorts both by key, merges them, and sorts the result back into the order of the left one. */
final class SpilledJoin implements Strategy {
    private static final int MAX_ROWS_AT_ONCE = 8192;

    private final Dstream left;
    private final JoinPlan plan;
    private final MatchCounts tally;
    private final Numbering rightNumbers;
    private final BitSet rightColumns;
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
    private final Sorter rightByKey;
    private final Sorter unmatchedByRow;
    private @Nullable Dstream joined;
    private @Nullable Dstream unmatched;

    SpilledJoin(Dstream left, JoinPlan plan, MatchCounts tally) {
        this.left = left;
        this.plan = plan;
        this.tally = tally;
        rightNumbers = new Numbering(plan.right().schema());
        rightColumns =
                plan.how().keepsUnmatchedRight() ? rightNumbers.withNumbers(plan.rightColumns()) : plan.rightColumns();
        rightByKey = new Sorter(
                rightNumbers.schema(),
                rightColumns,
                SortKey.ascending(plan.right().keys()),
                plan.run());
        unmatchedByRow = new Sorter(
                rightNumbers.schema(), plan.rightColumns(), SortKey.ascending(rightNumbers.row()), plan.run());
    }

    void addRight(Chunk chunk) {
        int rowsAtOnce = Budget.of(plan.run()).chunkRows(MAX_ROWS_AT_ONCE);
        for (int from = 0; from < chunk.size(); from += rowsAtOnce) {
            Chunk some = chunk.slice(from, Math.min(from + rowsAtOnce, chunk.size()));
            rightByKey.add(rightNumbers.number(some, rightByKey.size(), numbers));
        }
    }

    @Override
    public @Nullable Chunk nextJoined() {
        if (joined == null) {
            Numbering leftNumbers = new Numbering(left.schema());
            Dstream rights = rightByKey.sorted();
            Dstream lefts = new SortedStream(
                    leftNumbers.number(left),
                    SortKey.ascending(plan.left().keys()),
                    new Request(plan.run(), leftNumbers.withNumbers(plan.leftColumns())));
            RightBlocks blocks = new RightBlocks(rights, rightColumns, plan, unmatchedByRow);
            Dstream merged = MergeJoin.of(lefts, leftNumbers.withNumbers(plan.leftOutput()), blocks, plan, tally);
            joined = leftNumbers.restore(
                    merged, new Request(plan.run(), plan.request().columns()));
        }
        return joined.next() ? joined.chunk() : null;
    }

    @Override
    public @Nullable Chunk nextUnmatched() {
        if (unmatched == null) {
            unmatched = unmatchedByRow.sorted();
        }
        return unmatched.next() ? unmatched.chunk() : null;
    }

    @Override
    public void rewind() {
        unmatched = null;
        if (joined != null) {
            joined.reset();
        }
    }

    @Override
    public void close() {
        try (rightByKey;
                unmatchedByRow) {
            if (joined != null) {
                joined.close();
            }
        }
    }
}

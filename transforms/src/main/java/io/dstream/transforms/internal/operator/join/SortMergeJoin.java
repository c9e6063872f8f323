package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Joins tables of any size: sorts both by key, merges them, and sorts the result back into the order of the left one. */
final class SortMergeJoin implements JoinStrategy {
    private static final int MAX_ROWS_AT_ONCE = 8192;

    private final Dstream left;
    private final JoinPlan plan;
    private final MatchCounts counts;
    private final RowNumbering rightNumbers;
    private final BitSet rightColumns;
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
    private final ExternalSorter rightByKey;
    private final ExternalSorter unmatchedByRow;
    private @Nullable Dstream joined;
    private @Nullable Dstream unmatched;

    SortMergeJoin(Dstream left, JoinPlan plan, MatchCounts counts) {
        this.left = left;
        this.plan = plan;
        this.counts = counts;
        rightNumbers = new RowNumbering(plan.right().schema());
        rightColumns = plan.joinType().keepsUnmatchedRight()
                ? rightNumbers.withNumbers(plan.rightColumns())
                : plan.rightColumns();
        rightByKey = new ExternalSorter(
                rightNumbers.schema(),
                rightColumns,
                SortKey.ascending(plan.right().keys()),
                plan.run());
        unmatchedByRow = new ExternalSorter(
                rightNumbers.schema(), plan.rightColumns(), SortKey.ascending(rightNumbers.row()), plan.run());
    }

    void addRight(Chunk chunk) {
        int rowsAtOnce = MemoryBudget.of(plan.run()).chunkRows(MAX_ROWS_AT_ONCE);
        for (int from = 0; from < chunk.size(); from += rowsAtOnce) {
            Chunk some = chunk.slice(from, Math.min(from + rowsAtOnce, chunk.size()));
            rightByKey.add(rightNumbers.number(some, rightByKey.size(), numbers));
        }
    }

    @Override
    public @Nullable Chunk nextJoined() {
        if (joined == null) {
            RowNumbering leftNumbers = new RowNumbering(left.schema());
            Dstream rights = rightByKey.sorted();
            Dstream lefts = new SortOperator(
                    leftNumbers.number(left),
                    SortKey.ascending(plan.left().keys()),
                    new Request(plan.run(), leftNumbers.withNumbers(plan.leftColumns())));
            BuildBatches batches = new BuildBatches(rights, rightColumns, plan, unmatchedByRow);
            Dstream merged =
                    MergeJoinOperator.of(lefts, leftNumbers.withNumbers(plan.leftOutput()), batches, plan, counts);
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

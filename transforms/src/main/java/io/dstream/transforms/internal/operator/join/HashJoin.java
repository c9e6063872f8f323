package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import org.jspecify.annotations.Nullable;

/** Streams the left rows past a right table that fits in memory. */
final class HashJoin implements JoinStrategy {
    private static final int MAX_ROWS_AT_ONCE = 4096;

    private final Dstream left;
    private final JoinHashTable table;
    private final MemoryReservation allowance;
    private final MatchCounts counts;
    private final JoinProbe probe;
    private final Selection unmatched = new Selection();
    private final ChunkBuffer alone;
    private final int rowsAtOnce;
    private int rightRow;

    private HashJoin(
            Dstream left, JoinHashTable table, MemoryReservation allowance, JoinPlan plan, MatchCounts counts) {
        this.left = left;
        this.table = table;
        this.allowance = allowance;
        this.counts = counts;
        this.rowsAtOnce = MemoryBudget.of(plan.run()).chunkRows(MAX_ROWS_AT_ONCE);
        this.probe = new JoinProbe(table, plan, left.schema(), plan.leftOutput(), counts);
        this.alone = new ChunkBuffer(plan.right().schema());
    }

    /** Reads the right table, and returns this strategy if it fits and else the other. */
    static JoinStrategy orSpilling(Dstream left, Dstream right, JoinPlan plan, MatchCounts counts) {
        MemoryReservation allowance = MemoryBudget.of(plan.run()).newReservation();
        SortMergeJoin spilled = null;
        try {
            JoinHashTable table = new JoinHashTable(
                    right.schema(), plan.rightColumns(), plan.right().keys(), plan.run());
            boolean fits = true;
            while (fits && right.next()) {
                table.add(right.chunk());
                fits = allowance.hold(table.bytes());
            }
            table.finish();
            if (fits) {
                return new HashJoin(left, table, allowance, plan, counts);
            }
            spilled = new SortMergeJoin(left, plan, counts);
            spilled.addRight(table.rows().slice(0, table.size()));
            table = null;
            allowance.release();
            while (right.next()) {
                spilled.addRight(right.chunk());
            }
            return spilled;
        } catch (RuntimeException failure) {
            allowance.release();
            if (spilled != null) {
                spilled.close();
            }
            throw failure;
        }
    }

    @Override
    public @Nullable Chunk nextJoined() {
        Chunk joined = probe.next();
        if (joined == null && left.next()) {
            probe.start(left.chunk());
            return probe.next();
        }
        return joined;
    }

    @Override
    public @Nullable Chunk nextUnmatched() {
        if (rightRow == table.size()) {
            return null;
        }
        int from = rightRow;
        rightRow = Math.min(from + rowsAtOnce, table.size());
        table.selectUnmatched(from, rightRow, unmatched);
        return alone.filter(table.rows().slice(from, rightRow), unmatched);
    }

    @Override
    public void rewind() {
        probe.stop();
        counts.clear();
        rightRow = 0;
        left.reset();
    }

    @Override
    public void close() {
        allowance.release();
    }
}

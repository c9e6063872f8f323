package io.dstream.transforms.internal.operator.join;

import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;

/** How many pairs a lane of a join makes at once, and how many bytes their text and lists may take. */
record PieceSize(int rows, long bytes) {
    private static final int MOST_ROWS = 1 << 16;

    /** Bounds a piece in which a long row is repeated. */
    private static final int MOST_BYTES = 1 << 21;

    static PieceSize of(JoinPlan plan) {
        MemoryBudget budget = MemoryBudget.of(plan.run());
        long columnBytes = Math.max(budget.columnBytesOfLanes() / budget.ringSlots(), Long.BYTES);
        return new PieceSize(
                Stress.TINY_MORSELS.isOn(plan.run().settings())
                        ? 2
                        : (int) Math.min(columnBytes / Long.BYTES, MOST_ROWS),
                Math.min(2 * columnBytes * (plan.outputColumns().cardinality() + 1), MOST_BYTES));
    }

    /** Returns the pairs of a piece for so many left rows, if none has more than so many bytes. */
    int pairs(int leftRows, long widestPair) {
        return (int) Math.max(1, Math.min(Math.max(rows, leftRows), bytes / Math.max(widestPair, 1)));
    }
}

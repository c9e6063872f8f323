package io.dstream.internal.sort;

import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;

/**
 * How a merge is divided. It follows from the plan and the settings alone.
 *
 * @param lanes how many ranges of keys may be under way at once
 * @param rangeBytes the usual size of a range's records
 * @param sampleSpacing how many bytes of records a sample stands for
 */
record MergeSizes(int lanes, int rangeBytes, int sampleSpacing) {
    /** With so many, a range very seldom has twice the usual size. */
    private static final int SAMPLES_IN_RANGE = 32;

    private static final int SMALLEST_SPACING = 64;

    /** Rather than smaller ranges than this, there are fewer lanes. */
    private static final int SMALL_RANGE_BYTES = 1 << 16;

    /** A range should stay in cache while it is sorted and decoded. */
    private static final int MAX_RANGE_BYTES = 3 << 17;

    /** A lane takes about four times its range, and all of them may take half of what a source would. */
    private static final int PARTS_OF_RING = 8;

    static MergeSizes of(int columns, Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        int wanted = budget.ringSlots(columns);
        if (Stress.TINY_MORSELS.isOn(run.settings())) {
            return new MergeSizes(wanted, 3 * SMALLEST_SPACING, SMALLEST_SPACING);
        }
        long room = Math.min(budget.columnBytesOfLanes() * (columns + 2) / 2, budget.ring() / PARTS_OF_RING);
        int lanes = run.settings().threads() == 1 ? 1 : (int) Math.max(1, Math.min(room / SMALL_RANGE_BYTES, wanted));
        int rangeBytes = (int) Math.max(SMALLEST_SPACING, Math.min(room / lanes, MAX_RANGE_BYTES));
        return new MergeSizes(lanes, rangeBytes, Math.max(SMALLEST_SPACING, rangeBytes / SAMPLES_IN_RANGE));
    }

    /** Returns how many rows a lane may decode at once. A null takes one byte in a record, but a whole word in its column. */
    int mostRowsDecoded(int columns) {
        return Math.max(1, 2 * largeRangeBytes() / Long.BYTES / Math.max(columns, 1));
    }

    /** Returns the size that a lane's page seldom exceeds. */
    int largeRangeBytes() {
        return 2 * rangeBytes;
    }
}

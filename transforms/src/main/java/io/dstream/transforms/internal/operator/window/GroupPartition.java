package io.dstream.transforms.internal.operator.window;

import io.dstream.Run;
import io.dstream.internal.hash.KeyHashTable;

/** The groups of the latest segment whose keys fall into one partition. It belongs to whichever lane has that turn. */
final class GroupPartition {
    final KeyHashTable table;
    final KernelStates states;

    // What has taken the turn so far.
    long morsels;
    long rows;

    long segment;

    /** The memory that it has been charged for. */
    long bytes;

    GroupPartition(KernelPlan plan, int index, int partitions, Run run) {
        this.table = new KeyHashTable(run, partitions);
        this.states = new KernelStates(plan, index, partitions, run);
    }

    /** Moves on to a segment, which may be the same. */
    void enter(long next) {
        if (next != segment) {
            segment = next;
            states.clear();
            if (table.size() > 0) {
                table.clear();
            }
        }
    }
}

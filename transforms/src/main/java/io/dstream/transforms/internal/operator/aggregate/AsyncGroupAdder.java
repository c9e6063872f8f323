package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Run;
import io.dstream.internal.exec.WorkerRing;
import io.dstream.internal.exec.Workers;
import io.dstream.transforms.internal.function.aggregate.GroupRanges;
import io.dstream.transforms.internal.function.bind.Aggregation;

/**
 * Adds rows to their groups. With many groups that waits for memory nearly as long as finding them did, so a worker does it
 * while the caller finds the next. It takes one batch at a time, in order, so no sum changes.
 */
final class AsyncGroupAdder {
    /** With fewer, copying the rows costs more than the worker saves. */
    private static final int MANY_GROUPS = 1 << 17;

    private final Aggregation aggregation;
    private final boolean mayUseWorker;
    private final WorkerRing<Batch> ring;
    private final GroupRanges ranges = new GroupRanges();
    private long bytes;

    AsyncGroupAdder(Aggregation aggregation, Run run) {
        this.aggregation = aggregation;
        this.mayUseWorker = Workers.of(run).threads() > 1 && !aggregation.maySpill();
        this.ring = new WorkerRing<>(Workers.of(run), 1, Batch::new);
    }

    /** Takes rows of arguments, the group of each, and the number of groups so far. It keeps neither argument. */
    void add(Chunk rows, int[] groups, int groupCount) {
        finish();
        if (mayUseWorker && groupCount > MANY_GROUPS) {
            bytes = aggregation.bytes();
            ring.vacant().fill(rows, groups, groupCount);
            ring.submit();
        } else {
            ranges.setRows(groups, rows.size(), groupCount);
            aggregation.add(rows, ranges);
            bytes = aggregation.bytes();
        }
    }

    /** Returns the memory of the groups, less what a worker is still adding. */
    long bytes() {
        return bytes;
    }

    /** Returns when all rows are in the aggregation. */
    void finish() {
        if (!ring.isEmpty()) {
            ring.take();
        }
    }

    /** Returns when no worker is using the aggregation, which may then lack rows. */
    void abandon() {
        ring.clear();
    }

    private final class Batch implements Runnable {
        private final ChunkBuffer rows = new ChunkBuffer(aggregation.argumentSchema());
        private int[] groups = {};

        void fill(Chunk newRows, int[] newGroups, int groupCount) {
            rows.clear();
            rows.append(newRows, 0, newRows.size());
            if (groups.length < newRows.size()) {
                groups = new int[newGroups.length];
            }
            System.arraycopy(newGroups, 0, groups, 0, newRows.size());
            ranges.setRows(groups, newRows.size(), groupCount);
        }

        @Override
        public void run() {
            aggregation.add(rows.chunk(), ranges);
        }
    }
}

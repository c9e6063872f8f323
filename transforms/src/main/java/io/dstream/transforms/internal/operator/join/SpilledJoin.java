package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.join.table.HeldRows;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import java.util.stream.IntStream;

/**
 * Joins tables of any size. It numbers the left rows, divides them as the right ones were, joins one partition at a time, and
 * merges the results by those numbers. A partition that is still too large is divided again, unless it has a single key.
 */
final class SpilledJoin implements AutoCloseable {
    private final JoinPlan plan;
    private final KeyedColumns rightLayout;
    private final MatchCounts counts;
    private final Run run;
    private final PartitionedRows rights;
    private final long rightRows;
    private final int level;
    private final PartitionOperator lefts;
    private final PartitionedRows joined;
    private final PartitionedRows unmatched;

    /** Takes a plan {@linkplain JoinPlan#withNumberedLeft with numbered left rows}, and right rows that have spilled. */
    SpilledJoin(JoinPlan plan, BuildSide right, MatchCounts counts) {
        this.plan = plan;
        this.rightLayout = BuildSide.layoutOf(plan);
        this.counts = counts;
        this.run = plan.run();
        this.rights = right.partitions();
        this.level = right.level();
        int count = rights.partitions();
        this.rightRows = IntStream.range(0, count).mapToLong(rights::size).sum();
        Schema ofRight = rightLayout.schema();
        this.lefts = new PartitionOperator(plan.left(), count, level, run);
        this.joined = new PartitionedRows(
                plan.output(), plan.outputColumns(), plan.left().schema().size() - 1, count, run);
        this.unmatched = new PartitionedRows(ofRight, rightLayout.columns(), ofRight.size() - 1, count, run);
    }

    /** Returns a stream with no rows, which spills some numbered left rows as it is read. */
    Dstream spilling(Dstream numbered) {
        return MorselScan.append(numbered, lefts, run);
    }

    /** Joins all partitions, once the left rows have been spilled. */
    void joinPartitions() {
        PartitionedRows spilled = lefts.rows();
        for (int partition = 0; partition < rights.partitions(); partition++) {
            if (spilled.size(partition) > 0) {
                join(spilled, partition);
            } else if (plan.joinType().keepsUnmatchedRight()) {
                unmatched.addAll(partition, rights.scan(partition));
            }
            joined.flush(partition);
            unmatched.flush(partition);
        }
        lefts.discard();
    }

    /** Returns what became of the left rows, in their order and with their numbers. */
    Dstream joined() {
        return joined.merged();
    }

    /** Returns the right rows that matched none, in their order, if the join keeps those. */
    Dstream unmatchedRight() {
        return unmatched.merged();
    }

    private void join(PartitionedRows left, int partition) {
        // Rows that did not fit before they were divided, and are still together, need not be tried again.
        boolean isUndivided = plan.condition() != null && rights.size(partition) == rightRows;
        if (isUndivided && joinIfOneKey(left, partition)) {
            return;
        }
        try (BuildSide right = new BuildSide(plan, level + 1)) {
            right.read(rights.scan(partition));
            HeldRows held = right.held();
            if (held != null) {
                joinInMemory(left, partition, held);
            } else if (isUndivided || !joinIfOneKey(left, partition)) {
                joinDivided(left, partition, right);
            }
        }
    }

    private void joinInMemory(PartitionedRows left, int partition, HeldRows right) {
        HashJoin join = new HashJoin(plan, new JoinTable(right), false, counts);
        joined.addAll(partition, join.probe(left.scan(partition)));
        if (plan.joinType().keepsUnmatchedRight()) {
            unmatched.addAll(partition, join.unmatchedRight(rightLayout.schema()));
        }
    }

    private void joinDivided(PartitionedRows left, int partition, BuildSide right) {
        try (SpilledJoin smaller = new SpilledJoin(plan, right, counts)) {
            try (Dstream nothing = smaller.spilling(left.scan(partition))) {
                nothing.next();
            }
            smaller.joinPartitions();
            joined.addAll(partition, smaller.joined());
            unmatched.addAll(partition, smaller.unmatchedRight());
        }
    }

    /** If all right rows of a partition have one key, this joins it without holding them all, and returns true. */
    private boolean joinIfOneKey(PartitionedRows left, int partition) {
        long[] key;
        try (Dstream right = rights.read(partition)) {
            key = HotKeyJoin.onlyKey(plan, right);
        }
        if (key == null) {
            return false;
        }
        if (plan.condition() == null) {
            joinHotKey(left, partition, key);
        } else {
            joinByBlocks(left, partition, key);
        }
        return true;
    }

    private void joinHotKey(PartitionedRows left, int partition, long[] key) {
        try (Dstream right = rights.read(partition);
                Dstream rows = left.read(partition)) {
            HotKeyJoin join = new HotKeyJoin(plan, right, key, counts, result -> joined.add(partition, result));
            while (rows.next()) {
                join.join(rows.chunk());
            }
            if (!join.hasMatched() && plan.joinType().keepsUnmatchedRight()) {
                unmatched.addAll(partition, rights.scan(partition));
            }
        }
    }

    private void joinByBlocks(PartitionedRows left, int partition, long[] key) {
        try (BlockJoin join = new BlockJoin(plan, key, counts)) {
            join.join(left, rights, partition, result -> joined.add(partition, result));
            if (plan.joinType().keepsUnmatchedRight()) {
                unmatched.addAll(partition, join.unmatchedRight());
            }
        }
    }

    @Override
    public void close() {
        try (joined;
                unmatched) {
            lefts.discard();
        }
    }
}

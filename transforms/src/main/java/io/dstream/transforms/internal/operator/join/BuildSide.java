package io.dstream.transforms.internal.operator.join;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.RowNumberOperator;
import io.dstream.transforms.internal.operator.join.table.HeldRows;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import io.dstream.transforms.internal.operator.join.table.RowCollector;
import org.jspecify.annotations.Nullable;

/** The right rows of a join, or of one partition of it: in memory if they fit, and else spilled by partition. */
final class BuildSide implements AutoCloseable {
    /** Under forced spill, rows that have been divided so often are held, or a small table would take a file for each key. */
    private static final int FORCED_LEVELS = 2;

    private final JoinPlan plan;
    private final KeyedColumns layout;
    private final int level;
    private final PartitionOperator spill;
    private @Nullable HeldRows held;
    private boolean hasSpilled;

    /** Takes how often the rows have been divided before. */
    BuildSide(JoinPlan plan, int level) {
        this.plan = plan;
        this.level = level;
        this.layout = layoutOf(plan);
        int columns = Math.max(
                plan.left().columns().cardinality(), plan.outputColumns().cardinality());
        this.spill = new PartitionOperator(layout, PartitionedRows.fanOut(columns + 2, plan.run()), level, plan.run());
    }

    /** Right rows that may come out alone, or be sorted by a condition, are numbered, so that they can be put back in order if they spill. */
    static KeyedColumns layoutOf(JoinPlan plan) {
        return isNumbered(plan) ? plan.right().numbered() : plan.right();
    }

    private static boolean isNumbered(JoinPlan plan) {
        return plan.joinType().keepsUnmatchedRight()
                || (plan.condition() != null && plan.joinType().pairsRows());
    }

    /** Takes in all rows of a stream, and closes it. They are numbered here, unless they come from a partition. */
    void read(Dstream rights) {
        Run run = plan.run();
        RowCollector collector = new RowCollector(layout, run);
        collector.evictTo(spill::add);
        if (level > 0) {
            collector.useReserve();
        }
        if (level >= FORCED_LEVELS && Stress.FORCED_SPILL.isOn(run.settings())) {
            collector.ignoreBudget();
        }
        Dstream numbered = level == 0 && isNumbered(plan)
                ? MorselScan.append(rights, new RowNumberOperator(layout.schema()), run)
                : rights;
        try (Dstream nothing = MorselScan.append(MorselScan.append(numbered, collector, run), spill, run)) {
            nothing.next();
        } finally {
            hasSpilled = collector.isFull();
            held = collector.finish(plan.joinType().keepsUnmatchedLeft());
        }
    }

    /** Returns the rows if they fit in memory. */
    @Nullable
    HeldRows held() {
        return hasSpilled ? null : held;
    }

    /** Returns them if they do not. */
    PartitionedRows partitions() {
        return spill.rows();
    }

    int level() {
        return level;
    }

    @Override
    public void close() {
        if (held != null) {
            held.close();
            held = null;
        }
        spill.discard();
    }
}

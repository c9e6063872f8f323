package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.function.window.LagKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import io.dstream.transforms.step.Projection;
import java.util.List;

/**
 * {@code lag} and {@code lead}. A near one is a kernel, which keeps the last values of each group in memory. A far one delays the whole
 * column in rows that can spill, for which the rows of each group must first be adjacent.
 */
final class Shifts {
    private static final int MOST_WORDS_KEPT = 1024;

    /** Text and lists may be long. */
    private static final int MOST_VALUES_KEPT = 16;

    private Shifts() {}

    static boolean isFar(Type type, long distance) {
        return distance > (WordColumn.hasHandles(type) ? MOST_VALUES_KEPT : MOST_WORDS_KEPT);
    }

    /** Adds a shift to a plan. One that is too far for an int is as good as any that leaves the chunk. */
    static void add(KernelPlan plan, Field result, int position, long distance) {
        int rows = (int) Math.min(distance, Integer.MAX_VALUE / 2);
        plan.give(plan.add(result, run -> new LagKernel(rows), plan.column(position)));
    }

    /** Returns the leads of a reversed plan, of which none is further than some distance. */
    static Lookahead near(KernelPlan plan, long distance) {
        return new Leads(plan, distance);
    }

    /** Returns a far lead, or a far lag that has keys. */
    static Lookahead far(Schema input, int[] keys, int position, long distance, boolean isLead) {
        KernelPlan plan = new KernelPlan(input, keys, isLead);
        add(plan, input.field(position), position, distance);
        return new Leads(plan, distance) {
            @Override
            public Results resolve(Block block) {
                Run run = block.run();
                if (keys.length == 0) {
                    Dstream delayed = delay(block.scan(reads(), isLead), position, distance, run);
                    return StoredResults.of(delayed, input.size(), isLead, new RowFailures.First(), run);
                }
                RowNumbering numbering = new RowNumbering(input);
                Dstream groups =
                        numbering.group(block.scan(reads(), isLead), numbering.withinSegments(keys), reads(), run);
                return StoredResults.sortedBack(
                        delay(groups, position, distance, run), block, isLead, new RowFailures.First());
            }
        };
    }

    private static Dstream delay(Dstream rows, int position, long distance, Run run) {
        Projection output = HeldPasses.appending(
                rows.schema(), List.of(rows.schema().field(position).type()));
        return MorselScan.append(rows, new DelayOperator(rows.schema(), position, distance, output, run), run);
    }

    private static class Leads extends ReversedPass {
        private final boolean hasKeys;
        private final long distance;

        Leads(KernelPlan plan, long distance) {
            super(plan);
            this.hasKeys = plan.keys.length > 0;
            this.distance = distance;
        }

        @Override
        public boolean looksNear() {
            return !hasKeys;
        }

        @Override
        public long waiting(Chunk rows, long before) {
            return Math.min(before + rows.size(), hasKeys ? Long.MAX_VALUE : distance);
        }
    }
}

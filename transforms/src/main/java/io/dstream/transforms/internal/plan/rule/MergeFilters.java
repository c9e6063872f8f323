package io.dstream.transforms.internal.plan.rule;

import io.dstream.transforms.internal.plan.tree.FilterNode;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import java.util.List;

/** Joins a filter that cannot fail to the one before it, so that the rows that pass both are copied once. */
final class MergeFilters {
    /** Joined filters call each other, and so take room on the stack. */
    private static final int MOST_JOINED = 64;

    private MergeFilters() {}

    static void apply(OutputNode root) {
        List<PlanNode> nodes = root.topDown();
        for (int index = nodes.size() - 1; index >= 0; index--) {
            PlanNode reader = nodes.get(index);
            for (int input = 0; input < reader.inputCount(); input++) {
                if (reader.input(input) instanceof FilterNode later
                        && !later.canFail()
                        && later.input() instanceof FilterNode earlier
                        && earlier.steps().size() < MOST_JOINED) {
                    earlier.absorb(later);
                    reader.setInput(input, earlier);
                }
            }
        }
    }
}

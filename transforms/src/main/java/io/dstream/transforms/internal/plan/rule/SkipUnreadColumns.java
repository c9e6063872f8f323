package io.dstream.transforms.internal.plan.rule;

import io.dstream.Run;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;

/**
 * Leaves out the computed columns that nothing reads, unless they can fail. While types are a guess, their arguments are read
 * all the same, since the true type of one may not suit its expression.
 */
final class SkipUnreadColumns {
    private SkipUnreadColumns() {}

    static void apply(OutputNode root, Run run) {
        for (PlanNode node : root.topDown()) {
            if (node instanceof ProjectNode columns) {
                columns.skipUnreadColumns(run.reliesOnGuesses());
            }
        }
    }
}

package io.dstream.transforms.internal.plan.rule;

import io.dstream.Run;
import io.dstream.transforms.internal.plan.tree.OutputNode;

/** The rewrites, in their order. */
public final class Rules {
    private Rules() {}

    public static void apply(OutputNode root, Run run) {
        PushDownFilters.apply(root);
        LimitRowsPerKey.apply(root);
        DropNeedlessSorts.apply(root);
        PassJoinKeys.apply(root);
        MergeFilters.apply(root);
        PassRangesToScans.apply(root);
        SkipUnreadColumns.apply(root, run);
    }
}

package io.dstream.transforms.internal.plan.rule;

import io.dstream.transforms.internal.plan.tree.FilterNode;
import io.dstream.transforms.internal.plan.tree.KeyFilterStep;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.step.Step;

/** Tells a source what the filter after it lets through, if that cannot fail, so that it may skip blocks and partitions. */
final class PassRangesToScans {
    private PassRangesToScans() {}

    static void apply(OutputNode root) {
        for (PlanNode node : root.topDown()) {
            if (node instanceof FilterNode filter && filter.input() instanceof ScanNode scan && !filter.canFail()) {
                scan.narrow(filter.filter().ranges().orElseThrow());
                for (Step step : filter.steps()) {
                    if (step instanceof KeyFilterStep keys) {
                        keys.slot().narrows(scan, scan.schema().position(keys.column()));
                    }
                }
            }
        }
    }
}

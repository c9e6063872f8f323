package io.dstream.transforms.internal.plan.tree;

import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.step.Stage;
import java.util.List;

/** A stable sort, which shows the order of its input wherever keys are equal. */
public final class SortNode extends StepNode {
    private final List<SortKey> keys;

    SortNode(SortStep step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        this.keys = step.order(input().schema());
    }

    public List<SortKey> keys() {
        return keys;
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public boolean blocksFilters() {
        return false;
    }

    @Override
    int originOf(int input, int position) {
        return position;
    }

    @Override
    public int outputOf(int position) {
        return position;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return isOrderSeen() && !input().isUniqueIn(keys);
    }

    @Override
    public void deriveOrder() {
        order = keys;
        uniqueKey = input().uniqueKey;
    }
}

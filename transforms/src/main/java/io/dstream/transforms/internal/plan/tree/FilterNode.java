package io.dstream.transforms.internal.plan.tree;

import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.step.Step;

/** Steps that drop rows, each for its own sake. */
public final class FilterNode extends StepNode {
    FilterNode(Step step, FilterStage stage, PlanNode... inputs) {
        super(step, stage, inputs);
    }

    public FilterStage filter() {
        return (FilterStage) stage;
    }

    /** Takes over the work of the node after it, which must not be able to fail. */
    public void absorb(FilterNode next) {
        stage = filter().and(next.filter());
        steps.addAll(next.steps);
    }

    @Override
    public boolean canFail() {
        return filter().ranges().isEmpty();
    }

    /** Nothing is gained by passing a filter that is as low as it can be, so the user's order stands. */
    @Override
    public boolean blocksFilters() {
        return canFail() || (input() instanceof FilterNode ? input().canFail() : input().blocksFilters());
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
    boolean keepsOrder() {
        return true;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return isOrderSeen() || canFail();
    }

    @Override
    RowEstimate estimateFrom(RowEstimate input) {
        double share = 1;
        for (Step step : steps) {
            if (step instanceof FilterStep filter) {
                share *= Selectivity.of(filter.condition());
            } else if (step instanceof KeyFilterStep keys) {
                share *= keys.slot().selectivity();
            }
        }
        return input.filtered(share);
    }
}

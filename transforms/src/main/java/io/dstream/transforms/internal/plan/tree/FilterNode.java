package io.dstream.transforms.internal.plan.tree;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Steps that drop rows, each for its own sake. */
public final class FilterNode extends StepNode {
    /** A longer condition is tested whole, since each part has buffers of its own. */
    private static final int MOST_PARTS = 24;

    FilterNode(Step step, FilterStage stage, PlanNode... inputs) {
        super(step, stage, inputs);
    }

    public FilterStage filter() {
        return (FilterStage) stage;
    }

    /** Returns its parts between the {@code and}s, those that read the same columns together. It must not be able to fail. */
    public List<ScanFilter.Test> tests() {
        List<Step> parts = new ArrayList<>();
        for (Step step : steps) {
            addParts(step, parts);
        }
        Map<BitSet, FilterStage> byColumns = new LinkedHashMap<>();
        for (Step part : parts) {
            FilterStage own = part instanceof FilterStep || part instanceof KeyFilterStep
                    ? (FilterStage) part.plan(schema())
                    : null;
            if (own == null || own.ranges().isEmpty() || parts.size() > MOST_PARTS) {
                return List.of(new ScanFilter.Test(filter().tested(), filter().newTest()));
            }
            FilterStage earlier = byColumns.get(own.tested());
            byColumns.put(own.tested(), earlier == null ? own : earlier.and(own));
        }
        List<ScanFilter.Test> tests = new ArrayList<>();
        for (FilterStage test : byColumns.values()) {
            tests.add(new ScanFilter.Test(test.tested(), test.newTest()));
        }
        return tests;
    }

    private static void addParts(Step step, List<Step> parts) {
        if (step instanceof FilterStep filter
                && filter.condition().node() instanceof Node.Chain chain
                && chain.operators().get(0) == Operator.AND) {
            for (Expr operand : filter.condition().operands()) {
                addParts(new FilterStep(operand), parts);
            }
        } else {
            parts.add(step);
        }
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

package io.dstream.transforms.internal.plan.tree;

import io.dstream.transforms.internal.operator.hint.KeyFilter;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.internal.operator.segment.SegmentStep;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers a step's questions from its node, which exists only once the step has been fitted. */
public final class NodeHints implements PlanHints {
    private @Nullable PlanNode node;

    public void bind(PlanNode fitted) {
        node = fitted;
    }

    private PlanNode node() {
        return Objects.requireNonNull(node, "Hints are known only once the stage is opened.");
    }

    @Override
    public boolean isOrderSeen() {
        return node() instanceof JoinNode join ? join.keepsOrder() : node().isOrderSeen() || node().canFail();
    }

    @Override
    public boolean areAdjacent(int[] positions) {
        return node().input().hasAdjacent(positions);
    }

    @Override
    public boolean areCutsRepeatable() {
        for (PlanNode below : node().input().chain()) {
            if (!(below instanceof ScanNode || (below instanceof StepNode step && keepsCuts(step)))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a join has keys to filter by depends on its memory. */
    private static boolean keepsCuts(StepNode node) {
        return node instanceof FilterNode
                ? node.steps.stream().noneMatch(KeyFilterStep.class::isInstance)
                : node instanceof ProjectNode || node.step() instanceof SegmentStep;
    }

    @Override
    public long estimatedRows(int input) {
        return node() instanceof JoinNode join
                ? join.estimatedRows(input)
                : node().input(input).estimate().rows();
    }

    @Override
    public boolean isReduced(int input) {
        return node().input(input).estimate().isReduced();
    }

    @Override
    public boolean runsUserCode(int input) {
        for (PlanNode below : node().input(input).topDown()) {
            if (below.runsUserCode()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isFilteredEarly(int input) {
        return node() instanceof JoinNode join && join.isFilteredEarly(input);
    }

    @Override
    public boolean wantsKeyFilter(int input, int key) {
        return node() instanceof JoinNode join && join.wantsKeyFilter(input, key);
    }

    @Override
    public void filterKeys(int input, int key, KeyFilter filter) {
        ((JoinNode) node()).filterKeys(input, key, filter);
    }
}

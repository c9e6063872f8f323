package io.dstream.transforms.internal.plan.rule;

import static io.dstream.transforms.internal.operator.hint.PlanHints.LEFT;
import static io.dstream.transforms.internal.operator.hint.PlanHints.RIGHT;

import io.dstream.Source;
import io.dstream.transforms.internal.plan.tree.JoinNode;
import io.dstream.transforms.internal.plan.tree.KeyFilterSlot;
import io.dstream.transforms.internal.plan.tree.KeyFilterStep;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.RowEstimate;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.RowStage;

/**
 * Puts a filter for each key of a join as deep in each side as a condition on it could go. The join fills in the filters of
 * one side when it has read the other. Later joins do so first, so their keys also reduce the tables that earlier ones hold.
 */
final class PassJoinKeys {
    /** A filter crosses no more nodes, so that the plan is linear in the number of steps. */
    private static final int MOST_CROSSED = 24;

    private PassJoinKeys() {}

    static void apply(OutputNode root) {
        for (PlanNode node : root.topDown()) {
            if (node instanceof JoinNode join) {
                if (join.isSemi()
                        || join.mayBeFilteredEarly(RIGHT)
                        || join.input(RIGHT).estimate().isReduced()) {
                    passKeys(join, LEFT);
                }
                if (mayReadLeftFirst(join)) {
                    passKeys(join, RIGHT);
                }
            }
        }
    }

    private static boolean mayReadLeftFirst(JoinNode join) {
        long rightRows = 0;
        for (PlanNode node : join.input(RIGHT).topDown()) {
            rightRows += node instanceof ScanNode ? node.estimate().rows() : 0;
        }
        RowEstimate left = join.input(LEFT).estimate();
        return left.rows() != Source.UNKNOWN_ROWS
                && (left.rows() < rightRows || left.isReduced() || join.mayBeFilteredEarly(LEFT));
    }

    private static void passKeys(JoinNode join, int input) {
        for (int key = 0; key < join.keyCount(); key++) {
            if (join.mayFilterKeys(input, key)) {
                place(join.newSlot(input, key), join, input, join.keyPosition(input, key), MOST_CROSSED);
            }
        }
    }

    private static void place(KeyFilterSlot slot, PlanNode reader, int input, int position, int mayCross) {
        PlanNode node = reader.input(input);
        boolean isSettled = false;
        for (int below = 0; below < node.inputCount() && mayCross > 0 && !node.blocksFilters(); below++) {
            int target = node.filterTarget(below, position);
            if (target != PlanNode.NONE) {
                place(slot, node, below, target, mayCross - 1);
                isSettled |= node.settlesFilters(below);
                if (node instanceof JoinNode join) {
                    join.noteFilter(below, slot);
                } else if (node.inputCount() == 1
                        && node instanceof StepNode step
                        && !(step.stage() instanceof RowStage)) {
                    slot.spares(node);
                }
            }
        }
        if (!isSettled) {
            reader.setInput(
                    input,
                    StepNode.over(
                            node, new KeyFilterStep(slot, node.schema().names().get(position))));
        }
    }
}

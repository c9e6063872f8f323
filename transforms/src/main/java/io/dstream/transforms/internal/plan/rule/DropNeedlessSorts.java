package io.dstream.transforms.internal.plan.rule;

import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.SortNode;
import java.util.List;

/**
 * Drops each sort whose order is already there, and then each whose order nothing can observe. It leaves every node knowing
 * its order, and whether that is seen.
 */
final class DropNeedlessSorts {
    private DropNeedlessSorts() {}

    static void apply(OutputNode root) {
        dropRepeated(root);
        for (PlanNode reader : root.topDown()) {
            for (int input = 0; input < reader.inputCount(); input++) {
                reader.input(input).setOrderSeen(reader.seesOrderOf(input));
            }
        }
        List<PlanNode> nodes = root.topDown();
        for (int index = nodes.size() - 1; index >= 0; index--) {
            PlanNode reader = nodes.get(index);
            for (int input = 0; input < reader.inputCount(); input++) {
                if (reader.input(input) instanceof SortNode sort && !sort.isOrderSeen() && !endsSegments(sort)) {
                    reader.setInput(input, sort.input());
                }
            }
            reader.deriveOrder();
        }
    }

    private static void dropRepeated(OutputNode root) {
        List<PlanNode> nodes = root.topDown();
        for (int index = nodes.size() - 1; index >= 0; index--) {
            PlanNode reader = nodes.get(index);
            for (int input = 0; input < reader.inputCount(); input++) {
                if (reader.input(input) instanceof SortNode sort
                        && sort.input().isSortedBy(sort.keys())
                        && !endsSegments(sort)) {
                    reader.setInput(input, sort.input());
                }
            }
            reader.deriveOrder();
        }
    }

    private static boolean endsSegments(SortNode sort) {
        return sort.input().schema().isSegmented();
    }
}

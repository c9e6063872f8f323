package io.dstream.transforms.internal.plan.rule;

import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.window.PositionFunction;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.aggregate.DistinctStep;
import io.dstream.transforms.internal.operator.row.DropStep;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.internal.operator.sort.TopPerKeyStep;
import io.dstream.transforms.internal.operator.window.HeadPerKeyStep;
import io.dstream.transforms.internal.operator.window.WindowStep;
import io.dstream.transforms.internal.plan.tree.FilterNode;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.SortNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import java.util.List;

/**
 * Finds the ways to ask for the top rows of each key, and drops most others before they are sorted or ranked. The steps as
 * written still follow, so ties and order are theirs.
 */
final class LimitRowsPerKey {
    private LimitRowsPerKey() {}

    static void apply(OutputNode root) {
        for (PlanNode node : root.topDown()) {
            if (!(node instanceof StepNode later) || !(node.input() instanceof StepNode earlier)) {
                continue;
            }
            if (later.step() instanceof DistinctStep distinct
                    && distinct.keepsFirst()
                    && !distinct.keys().isEmpty()) {
                limitSort(earlier, distinct.keys(), 1);
            } else if (later.step() instanceof HeadPerKeyStep first
                    && first.head().end() > 0
                    && first.head().end() <= Integer.MAX_VALUE) {
                limitSort(earlier, first.by(), first.head().end());
            } else if (later instanceof FilterNode filter
                    && !filter.canFail()
                    && earlier.step() instanceof WindowStep window
                    && window.assignments().size() == 1
                    && !earlier.input().schema().isSegmented()) {
                limitWindow(filter, earlier, window);
            }
        }
    }

    private static void limitWindow(FilterNode filter, StepNode node, WindowStep window) {
        Assignment result = window.assignments().get(0);
        ValueRange kept =
                filter.filter().ranges().orElseThrow().get(node.schema().findExact(result.name()));
        if (kept == null
                || kept.high() < 1
                || kept.high() > Integer.MAX_VALUE
                || window.extent() != WindowFrame.Group.WHOLE) {
            return;
        }
        BuiltInFunction function = FunctionRegistry.calledBy(result.value());
        if (function == PositionFunction.ROW_NUMBER) {
            limitSort(node.input(), window.by(), kept.high());
        } else if (function == PositionFunction.RANK) {
            limitRanks(node, result.value().operands().get(0), window.by(), kept.high());
        }
    }

    private static void limitSort(PlanNode node, List<String> by, long limit) {
        if (node instanceof SortNode sort && !sort.input().schema().isSegmented()) {
            List<String> order = ((SortStep) sort.step()).keys();
            sort.setInput(
                    0,
                    StepNode.over(
                            sort.input(),
                            new TopPerKeyStep(
                                    order,
                                    ColumnNames.exact(sort.schema(), by),
                                    limit,
                                    TopPerKeyStep.Ties.BY_POSITION)));
        }
    }

    /** The ranked value becomes a column for a while, since {@code -x} does not order NaN as {@code x:desc} does. */
    private static void limitRanks(StepNode window, Expr value, List<String> by, long limit) {
        if (looksAtOtherRows(value)) {
            return;
        }
        Schema input = window.input().schema();
        String name = ColumnNames.unused(input, "(rank)");
        StepNode ranked = StepNode.over(window.input(), new MutateStep(List.of(new Assignment(name, value))));
        if (!ranked.canFail()) {
            StepNode top = StepNode.over(
                    ranked,
                    new TopPerKeyStep(List.of(name), ColumnNames.exact(input, by), limit, TopPerKeyStep.Ties.KEEP));
            window.setInput(0, StepNode.over(top, new DropStep(List.of(name))));
        }
    }

    private static boolean looksAtOtherRows(Expr expr) {
        return ExprSearch.anyPart(
                expr,
                part -> part.node() instanceof Node.Call
                        && !(FunctionRegistry.calledBy(part) instanceof ScalarFunction));
    }
}

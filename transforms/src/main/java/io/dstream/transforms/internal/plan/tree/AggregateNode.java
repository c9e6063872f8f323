package io.dstream.transforms.internal.plan.tree;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.bind.AggregateFilters;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.GroupKeys;
import io.dstream.transforms.step.Stage;
import java.util.List;

/** An aggregate. It is seen through only where each result is one plain call, and the input has no segments. */
final class AggregateNode extends StepNode {
    /** The share of its input's rows that are taken to start a group. */
    private static final double GROUPS_PER_ROW = 0.25;

    /** For each key, the input column that it is, unless it is computed. */
    private final int[] keyColumns;

    private boolean canFailOnRow;
    private boolean canFailOnGroup;
    private boolean dependsOnOrder;

    AggregateNode(AggregateStep step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        Schema input = input().schema();
        List<Assignment> keys = GroupKeys.withThoseOfSegments(step.by(), input, step.functions());
        keyColumns = new int[keys.size()];
        for (int index = 0; index < keyColumns.length; index++) {
            Expr key = keys.get(index).value();
            keyColumns[index] = key.node() instanceof Node.Name name ? input.position(name.name()) : NONE;
            dependsOnOrder |= !hasExactKeys(bind(key));
        }
        for (Assignment result : step.assignments()) {
            examine(AggregateFilters.lower(result.value(), Expr.lit(0)));
        }
    }

    private void examine(Expr result) {
        if (!(FunctionRegistry.calledBy(result) instanceof AggregateFunction function)) {
            canFailOnRow = true;
        } else if (!result.operands().isEmpty()) {
            Field argument = bind(result.operands().get(0));
            boolean isNumber = argument.type().isFloat() || argument.type().isInteger();
            switch (function) {
                case COUNT, COUNT_DISTINCT -> {}
                case SUM -> canFailOnGroup |= !argument.type().isFloat();
                case MEAN -> canFailOnGroup |= !isNumber;
                case MIN, MAX -> dependsOnOrder |= !hasExactKeys(argument);
                case FIRST, LAST, MODE -> dependsOnOrder = true;
                case ARG_MIN, ARG_MAX -> {
                    bind(result.operands().get(1));
                    dependsOnOrder = true;
                }
                case MEDIAN, QUANTILE, VAR, SD -> {
                    dependsOnOrder = true;
                    canFailOnGroup |= !isNumber;
                }
                default -> canFailOnRow = true;
            }
        }
    }

    private Field bind(Expr ofRow) {
        if (ofRow.node() instanceof Node.Name name) {
            return input().schema().field(name.name());
        }
        Evaluator evaluator = Evaluator.of(new Assignment("argument", ofRow), input().schema());
        canFailOnRow |= evaluator.canFail();
        return evaluator.field();
    }

    @Override
    public boolean canFail() {
        return canFailOnRow || canFailOnGroup;
    }

    @Override
    public boolean blocksFilters() {
        return canFail() || keyColumns.length == 0 || input().schema().isSegmented();
    }

    @Override
    int originOf(int input, int position) {
        return position < keyColumns.length && hasExactKeys(schema().field(position)) ? keyColumns[position] : NONE;
    }

    @Override
    public int outputOf(int position) {
        for (int key = 0; key < keyColumns.length; key++) {
            if (keyColumns[key] == position) {
                return key;
            }
        }
        return NONE;
    }

    /** Groups come in order of first appearance, and an error counts those before it. */
    @Override
    boolean keepsOrder() {
        return isOrderSeen() || canFail();
    }

    @Override
    public boolean seesOrderOf(int input) {
        return canFailOnRow
                || dependsOnOrder
                || input().schema().isSegmented()
                || (keyColumns.length > 0 && keepsOrder());
    }

    @Override
    public void deriveOrder() {
        super.deriveOrder();
        int[] keys = new int[keyColumns.length];
        for (int key = 0; key < keys.length; key++) {
            keys[key] = key;
        }
        uniqueKey = input().schema().isSegmented() ? null : SortKey.ascending(keys);
    }

    @Override
    RowEstimate estimateFrom(RowEstimate input) {
        return keyColumns.length == 0 && !input().schema().isSegmented()
                ? new RowEstimate(1, 1)
                : new RowEstimate(input.unfiltered() * GROUPS_PER_ROW, input.share());
    }
}

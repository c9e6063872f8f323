package io.dstream.transforms.internal.function.bind;

import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.ValueRange;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the ranges in which columns must lie for a condition to be true, so that a source can skip blocks. */
public final class ConditionRanges {
    private final Schema schema;
    private final RowBinder binder;
    private final Map<Integer, ValueRange> ranges = new HashMap<>();

    private ConditionRanges(Schema schema) {
        this.schema = schema;
        this.binder = new RowBinder(schema);
    }

    /**
     * Returns ranges by the position of their column, or nothing if the condition might fail on some row: skipping
     * rows would then hide that failure, or change the row number in its message.
     */
    public static Optional<Map<Integer, ValueRange>> of(Expr condition, Schema schema) {
        ConditionRanges finder = new ConditionRanges(schema);
        if (finder.binder.condition(condition, "filter").canFail()) {
            return Optional.empty();
        }
        finder.require(condition);
        return Optional.of(finder.ranges);
    }

    private void require(Expr condition) {
        List<Expr> operands = condition.operands();
        if (condition.node() == Node.Form.BETWEEN) {
            narrow(operands.get(0), Operator.GREATER_OR_EQUAL, operands.get(1));
            narrow(operands.get(0), Operator.LESS_OR_EQUAL, operands.get(2));
        } else if (condition.node() instanceof Node.Chain chain) {
            Operator operator = chain.operators().get(0);
            if (operator == Operator.AND) {
                operands.forEach(this::require);
            } else if (operator.isComparison()) {
                narrow(operands.get(0), operator, operands.get(1));
                narrow(operands.get(1), mirrored(operator), operands.get(0));
            }
        }
    }

    private static Operator mirrored(Operator operator) {
        return switch (operator) {
            case LESS -> Operator.GREATER;
            case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            default -> operator;
        };
    }

    /** Keys compare only within one type, so the constant is read just as the comparison itself reads it. */
    private void narrow(Expr left, Operator operator, Expr right) {
        if (left.node() instanceof Node.Name name) {
            Operand column = binder.bind(left);
            if (ComparisonKernel.comparableWith(column, binder.bind(right)).bound() instanceof ConstantExpr constant
                    && !constant.isNull()
                    && !constant.type().isNested()
                    && constant.type().equals(column.type())) {
                ranges.merge(schema.position(name.name()), range(operator, constant.column()), ValueRange::intersect);
            }
        }
    }

    private static ValueRange range(Operator operator, Column constant) {
        long key = ValueRange.of(constant).low();
        // A text just above or below the constant may have the same key.
        boolean exact = !(constant instanceof StringColumn);
        return switch (operator) {
            case EQUAL -> new ValueRange(key, key);
            case LESS -> new ValueRange(Long.MIN_VALUE, exact && key > Long.MIN_VALUE ? key - 1 : key);
            case LESS_OR_EQUAL -> new ValueRange(Long.MIN_VALUE, key);
            case GREATER -> new ValueRange(exact && key < Long.MAX_VALUE ? key + 1 : key, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> new ValueRange(key, Long.MAX_VALUE);
            default -> new ValueRange(Long.MIN_VALUE, Long.MAX_VALUE);
        };
    }
}

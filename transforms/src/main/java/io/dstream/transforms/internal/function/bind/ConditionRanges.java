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
import java.util.Objects;
import java.util.Optional;

/** Finds the ranges in which columns must lie for a condition to be true, so that a source can skip blocks. */
public final class ConditionRanges {
    private final Schema schema;
    private final RowBinder binder;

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
        return Optional.of(finder.rangesOf(condition));
    }

    private Map<Integer, ValueRange> rangesOf(Expr condition) {
        Map<Integer, ValueRange> ranges = new HashMap<>();
        List<Expr> operands = condition.operands();
        Operator operator =
                condition.node() instanceof Node.Chain chain ? chain.operators().get(0) : null;
        if (condition.node() == Node.Form.BETWEEN) {
            narrow(ranges, rangeOf(operands.get(0), Operator.GREATER_OR_EQUAL, operands.get(1)));
            narrow(ranges, rangeOf(operands.get(0), Operator.LESS_OR_EQUAL, operands.get(2)));
        } else if (condition.node() == Node.Form.IN) {
            ranges.putAll(rangeOf(operands.get(0), Operator.EQUAL, operands.get(1)));
            for (int index = 2; index < operands.size() && !ranges.isEmpty(); index++) {
                widen(ranges, rangeOf(operands.get(0), Operator.EQUAL, operands.get(index)));
            }
        } else if (operator == Operator.OR) {
            ranges.putAll(rangesOf(operands.get(0)));
            for (int index = 1; index < operands.size() && !ranges.isEmpty(); index++) {
                widen(ranges, rangesOf(operands.get(index)));
            }
        } else if (operator == Operator.AND) {
            for (Expr operand : operands) {
                narrow(ranges, rangesOf(operand));
            }
        } else if (operator != null && operator.isComparison()) {
            narrow(ranges, rangeOf(operands.get(0), operator, operands.get(1)));
            narrow(ranges, rangeOf(operands.get(1), ComparisonKernel.mirrored(operator), operands.get(0)));
        }
        return ranges;
    }

    /** Changes some ranges to those of the rows that also lie in others. */
    public static void narrow(Map<Integer, ValueRange> ranges, Map<Integer, ValueRange> others) {
        for (Map.Entry<Integer, ValueRange> other : others.entrySet()) {
            ValueRange own = ranges.getOrDefault(other.getKey(), other.getValue());
            ranges.put(other.getKey(), own.intersect(other.getValue()));
        }
    }

    /** Changes some ranges so that they also hold the rows that lie in others. */
    private static void widen(Map<Integer, ValueRange> ranges, Map<Integer, ValueRange> others) {
        ranges.keySet().retainAll(others.keySet());
        for (Map.Entry<Integer, ValueRange> own : ranges.entrySet()) {
            ValueRange one = own.getValue();
            ValueRange other = Objects.requireNonNull(others.get(own.getKey()));
            own.setValue(new ValueRange(Math.min(one.low(), other.low()), Math.max(one.high(), other.high())));
        }
    }

    /** Keys compare only within one type, so the constant is read just as the comparison itself reads it. */
    private Map<Integer, ValueRange> rangeOf(Expr left, Operator operator, Expr right) {
        if (left.node() instanceof Node.Name name) {
            Operand column = binder.bind(left);
            if (ComparisonKernel.comparableWith(column, binder.bind(right)).bound() instanceof ConstantExpr constant
                    && constant.isPlainValueOf(column.type())) {
                return Map.of(schema.position(name.name()), range(operator, constant.column()));
            }
        }
        return Map.of();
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

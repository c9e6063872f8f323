package io.dstream.transforms;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The definition of the language, on the boxed values of one row. A {@code BigInteger} is a uint64, and an
 * {@code ArithmeticException} is a bad row.
 */
record RowAtATime(Map<String, Object> row) {
    Object evaluate(Expr expr) {
        List<Expr> operands = expr.operands();
        if (expr.node() instanceof Node.Name name) {
            return row.get(name.name());
        }
        if (expr.node() instanceof Node.Literal literal) {
            return literal.value();
        }
        if (expr.node() instanceof Node.Call call) {
            return call.function().equals("coalesce")
                    ? coalesce(operands)
                    : call(
                            call.function(),
                            operands.stream().map(this::evaluate).toList());
        }
        if (expr.node() instanceof Node.Chain chain) {
            Object value = evaluate(operands.get(0));
            for (int index = 1; index < operands.size(); index++) {
                Operator operator = chain.operators().get(index - 1);
                value = isSettled(operator, value) ? value : apply(operator, value, evaluate(operands.get(index)));
            }
            return value;
        }
        Expr first = operands.get(0);
        return switch ((Node.Form) expr.node()) {
            case INDEX -> throw new IllegalArgumentException("The oracle has no lists.");
            case LIKE, ILIKE, FILTER -> throw new IllegalArgumentException("DuckDB is the oracle for " + expr);
            case NEGATE -> apply(Operator.MULTIPLY, evaluate(first), -1L);
            case NOT -> evaluate(first) instanceof Boolean truth ? !truth : null;
            case IS_NULL -> evaluate(first) == null;
            case IN -> evaluate(first.eq(operands.get(1)).or(first.eq(operands.get(2))));
            case BETWEEN -> evaluate(first.ge(operands.get(1)).and(first.le(operands.get(2))));
            case CASE -> evaluate(operands.get(isTrue(first) ? 1 : isTrue(operands.get(2)) ? 3 : 4));
        };
    }

    /** Evaluates a condition, in which a null guards as false does. */
    boolean isTrue(Expr expr) {
        Operator operator =
                expr.node() instanceof Node.Chain chain ? chain.operators().get(0) : null;
        if (operator == Operator.AND) {
            return expr.operands().stream().allMatch(this::isTrue);
        }
        if (operator == Operator.OR) {
            return expr.operands().stream().anyMatch(this::isTrue);
        }
        return Objects.equals(evaluate(expr), true);
    }

    private Object coalesce(List<Expr> operands) {
        return operands.stream()
                .map(this::evaluate)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static boolean isSettled(Operator operator, Object value) {
        return value instanceof Boolean truth && operator == (truth ? Operator.OR : Operator.AND);
    }

    static Object apply(Operator operator, Object left, Object right) {
        if (isSettled(operator, right)) {
            return right;
        }
        if (left == null || right == null) {
            return null;
        }
        return switch (operator) {
            case AND, OR -> right;
            case EQUAL -> EdgeValues.compare(left, right) == 0;
            case NOT_EQUAL -> EdgeValues.compare(left, right) != 0;
            case LESS -> EdgeValues.compare(left, right) < 0;
            case LESS_OR_EQUAL -> EdgeValues.compare(left, right) <= 0;
            case GREATER -> EdgeValues.compare(left, right) > 0;
            case GREATER_OR_EQUAL -> EdgeValues.compare(left, right) >= 0;
            default ->
                operator == Operator.DIVIDE || left instanceof Double || right instanceof Double
                        ? floats(operator, ((Number) left).doubleValue(), ((Number) right).doubleValue())
                        : integers(operator, left, right);
        };
    }

    private static Object floats(Operator operator, double left, double right) {
        return switch (operator) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
            default -> throw new IllegalArgumentException(operator.symbol());
        };
    }

    private static Object integers(Operator operator, Object left, Object right) {
        BigDecimal first = EdgeValues.position(left);
        BigDecimal second = EdgeValues.position(right);
        if (second.signum() == 0 && (operator == Operator.FLOOR_DIVIDE || operator == Operator.MODULO)) {
            return null;
        }
        BigDecimal exact = switch (operator) {
            case ADD -> first.add(second);
            case SUBTRACT -> first.subtract(second);
            case MULTIPLY -> first.multiply(second);
            case FLOOR_DIVIDE -> first.divide(second, 0, RoundingMode.FLOOR);
            default ->
                first.subtract(first.divide(second, 0, RoundingMode.FLOOR).multiply(second));
        };
        return fitted(exact, left instanceof BigInteger && right instanceof BigInteger);
    }

    private static Object fitted(BigDecimal exact, boolean unsigned) {
        if (!unsigned) {
            return exact.longValueExact();
        }
        if (exact.signum() < 0 || exact.toBigInteger().bitLength() > Long.SIZE) {
            throw new ArithmeticException("beyond uint64");
        }
        return exact.toBigInteger();
    }

    private static Object call(String function, List<Object> arguments) {
        List<Object> present = arguments.stream().filter(Objects::nonNull).toList();
        Object first = arguments.get(0);
        return switch (function) {
            case "least" -> present.stream().min(EdgeValues::compare).orElse(null);
            case "greatest" -> present.stream().max(EdgeValues::compare).orElse(null);
            case "concat" -> present.stream().map(Object::toString).collect(Collectors.joining());
            case "null_if" -> Objects.equals(apply(Operator.EQUAL, first, arguments.get(1)), true) ? null : first;
            default -> present.size() < arguments.size() ? null : callOnValues(function, present);
        };
    }

    private static Object callOnValues(String function, List<Object> arguments) {
        Object first = arguments.get(0);
        String text = first.toString();
        String last = arguments.get(arguments.size() - 1).toString();
        return switch (function) {
            case "abs" -> fitted(EdgeValues.position(first).abs(), first instanceof BigInteger);
            case "round" ->
                fitted(
                        EdgeValues.position(first).setScale(Integer.parseInt(last), RoundingMode.HALF_UP),
                        first instanceof BigInteger);
            case "length" -> text.codePoints().count();
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "trim" -> text.strip();
            case "contains" -> text.contains(last);
            case "starts_with" -> text.startsWith(last);
            case "ends_with" -> text.endsWith(last);
            case "replace" -> arguments.get(1).equals("") ? text : text.replace((String) arguments.get(1), last);
            case "substr" ->
                text.codePoints()
                        .skip((Long) arguments.get(1) - 1)
                        .limit(Long.parseLong(last))
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
            default -> throw new IllegalArgumentException(function);
        };
    }
}

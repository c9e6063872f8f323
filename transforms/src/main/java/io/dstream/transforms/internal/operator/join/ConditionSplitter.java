package io.dstream.transforms.internal.operator.join;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import io.dstream.transforms.internal.operator.join.range.Bound;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Splits the condition of a join at {@code and}, and finds the cheapest place for each part. An equality between the tables
 * becomes a key, and up to two inequalities become bounds. A part that reads one table, and cannot fail, makes a key of that table
 * null where it is not true. The rest is tested on each pair that remains.
 */
final class ConditionSplitter {
    private final Schema pairs;
    private final int leftWidth;
    private final JoinInput left;
    private final JoinInput right;
    private final List<Bound> bounds = new ArrayList<>();
    private final List<Expr> tests = new ArrayList<>();
    private final List<Expr> leftGuards = new ArrayList<>();
    private final List<Expr> rightGuards = new ArrayList<>();

    /** A part that compares a value of the left row with one of the right. */
    private record Comparison(Expr part, Expr left, Operator operator, Expr right) {
        boolean isUpper() {
            return operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
        }

        /** Two ends of one range leave the fewest pairs. */
        int fitWith(Comparison other) {
            return isUpper() == other.isUpper() ? 0 : left.equals(other.left) || right.equals(other.right) ? 2 : 1;
        }
    }

    /** Adds what a condition needs to two tables, whose columns are named as in their pairs. */
    ConditionSplitter(Expr condition, Schema pairs, int leftWidth, JoinInput left, JoinInput right) {
        this.pairs = pairs;
        this.leftWidth = leftWidth;
        this.left = left;
        this.right = right;
        Evaluator.ofCondition("join", condition, pairs);
        if (left.keys().length == 0 && readsLeft(condition) && !readsRight(condition)) {
            throw aboutLeftAlone(condition);
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (Expr part : partsOf(condition)) {
            if (comparesWithItself(part) && !readsRight(part) && readsLeft(part)) {
                throw aboutLeftAlone(part);
            }
            classify(part, comparisons);
        }
        comparisons.stream().filter(each -> each.operator() == Operator.EQUAL).forEach(this::index);
        comparisons.removeIf(each -> each.operator() == Operator.EQUAL);
        bestTwo(comparisons).forEach(this::index);
        if (left.keys().length == 0 || !leftGuards.isEmpty() || !rightGuards.isEmpty()) {
            left.addKey(left.append(guarded(Expr.lit(0), leftGuards)));
            right.addKey(right.append(guarded(Expr.lit(0), rightGuards)));
        }
    }

    private static boolean comparesWithItself(Expr part) {
        Operator operator = operatorOf(part);
        return operator != null
                && operator.isComparison()
                && part.operands().get(0).equals(part.operands().get(1));
    }

    /** Whoever writes such a thing most likely takes a name that both tables have for the right one's. */
    private PlanException aboutLeftAlone(Expr part) {
        return new PlanException(
                "join: " + Messages.quote(part.toString()) + " reads no column of the right table. Those are called: "
                        + Messages.list(pairs.names().subList(leftWidth, pairs.size())) + ".");
    }

    List<Bound> bounds() {
        return bounds;
    }

    /** Returns what is left to be tested on each pair, if anything. */
    @Nullable
    Expr test() {
        return tests.stream().reduce(Expr::and).orElse(null);
    }

    private List<Expr> partsOf(Expr expr) {
        List<Expr> operands = expr.operands();
        if (operatorOf(expr) == Operator.AND) {
            return operands.stream().flatMap(part -> partsOf(part).stream()).toList();
        }
        if (expr.node() == Node.Form.BETWEEN) {
            return List.of(operands.get(0).ge(operands.get(1)), operands.get(0).le(operands.get(2)));
        }
        return expr.equals(Expr.lit(true)) ? List.of() : List.of(expr);
    }

    static @Nullable Operator operatorOf(Expr expr) {
        return expr.node() instanceof Node.Chain chain ? chain.operators().get(0) : null;
    }

    private void classify(Expr part, List<Comparison> comparisons) {
        boolean canFail = Evaluator.ofCondition("join", part, pairs).canFail();
        if (!canFail && !(readsLeft(part) && readsRight(part))) {
            (readsRight(part) ? rightGuards : leftGuards).add(part);
            return;
        }
        tests.add(part);
        Operator operator = operatorOf(part);
        if (operator != null && operator.isComparison() && operator != Operator.NOT_EQUAL) {
            if (!addIfApart(part, comparisons)) {
                Band.impliedBy(part.operands().get(0), operator, part.operands().get(1), this::typeOf)
                        .forEach(bound -> addIfApart(bound, comparisons));
            }
        }
    }

    /** Adds a comparison if it is between the two tables, and tells whether it is. */
    private boolean addIfApart(Expr part, List<Comparison> comparisons) {
        Operator operator = Objects.requireNonNull(operatorOf(part));
        Expr first = part.operands().get(0);
        Expr second = part.operands().get(1);
        if (areApart(first, second)) {
            return comparisons.add(new Comparison(part, first, operator, second));
        }
        return areApart(second, first)
                && comparisons.add(new Comparison(part, second, ComparisonKernel.mirrored(operator), first));
    }

    private Type typeOf(Expr value) {
        return Evaluator.of(new Assignment(value.toString(), value), pairs)
                .field()
                .type();
    }

    /** Tells whether each of two values reads its own table alone, and they can be given one type. */
    private boolean areApart(Expr ofLeft, Expr ofRight) {
        if (!readsLeft(ofLeft) || readsRight(ofLeft) || !readsRight(ofRight) || readsLeft(ofRight)) {
            return false;
        }
        Type type = left.evaluator(ofLeft).field().type();
        return !type.isNested() || type.equals(right.evaluator(ofRight).field().type());
    }

    private boolean readsLeft(Expr expr) {
        return !reads(expr).get(0, leftWidth).isEmpty();
    }

    private boolean readsRight(Expr expr) {
        return reads(expr).length() > leftWidth;
    }

    private BitSet reads(Expr expr) {
        RowBinder binder = new RowBinder(pairs);
        binder.bind(expr);
        return binder.reads();
    }

    private static List<Comparison> bestTwo(List<Comparison> all) {
        List<Comparison> best = all.subList(0, Math.min(all.size(), 2));
        for (int second = 2; second < all.size(); second++) {
            for (Comparison first : all.subList(0, second)) {
                if (first.fitWith(all.get(second)) > best.get(0).fitWith(best.get(1))) {
                    best = List.of(first, all.get(second));
                }
            }
        }
        return best;
    }

    /** Values that are not stored alike are rounded, which keeps their order but may make two equal, so their test stays. */
    private void index(Comparison comparison) {
        Field ofLeft = left.evaluator(comparison.left()).field();
        Field ofRight = right.evaluator(comparison.right()).field();
        Type common = commonType(ofLeft, ofRight);
        int leftColumn = append(left, comparison.left(), leftGuards, common);
        int rightColumn = append(right, comparison.right(), rightGuards, common);
        if (common == null) {
            tests.remove(comparison.part());
        }
        Operator operator = comparison.operator();
        if (operator == Operator.EQUAL) {
            left.addKey(leftColumn);
            right.addKey(rightColumn);
        } else {
            boolean isStrict = common == null && (operator == Operator.LESS || operator == Operator.GREATER);
            bounds.add(new Bound(leftColumn, rightColumn, comparison.isUpper(), isStrict));
        }
    }

    /** Returns the type to which two values are rounded, or null if they compare as they are. */
    private static @Nullable Type commonType(Field left, Field right) {
        Type one = left.type();
        Type other = right.type();
        if (Inference.isUntyped(left) || Inference.isUntyped(right)) {
            return Inference.isUntyped(left) ? other : one;
        }
        if (one.isNested() || TypeRules.areStoredAlike(one, other)) {
            return null;
        }
        if (TypeRules.isTime(one)) {
            return TypeRules.ticksPerDay(one) < TypeRules.ticksPerDay(other) ? one : other;
        }
        // A decimal is compared with a float32 as the float32 that is nearest to it.
        boolean isNarrow =
                (one.isDecimal() && other.equals(Type.FLOAT32)) || (other.isDecimal() && one.equals(Type.FLOAT32));
        return isNarrow ? Type.FLOAT32 : Type.FLOAT64;
    }

    private static int append(JoinInput table, Expr value, List<Expr> guards, @Nullable Type type) {
        Evaluator evaluator = table.evaluator(value);
        Field field = evaluator.field();
        Expr safe = evaluator.canFail() ? guarded(value, guards) : value;
        if (type == null || !TypeRules.isTime(type) || Inference.isUntyped(field)) {
            return table.append(type == null ? safe : safe.cast(type));
        }
        int position = table.append(safe);
        if (!field.type().equals(type)) {
            table.coarsen(position, type);
        }
        return position;
    }

    private static Expr guarded(Expr value, List<Expr> guards) {
        return guards.stream()
                .reduce(Expr::and)
                .map(guard -> Expr.when(guard, value).otherwise(null))
                .orElse(value);
    }
}

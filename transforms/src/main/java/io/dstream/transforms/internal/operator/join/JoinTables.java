package io.dstream.transforms.internal.operator.join;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Schema;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.KeyTexts;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.join.range.Bound;
import io.dstream.transforms.join.JoinOn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a join is told, fitted to its two tables. The keys that are columns of both come first, and the computed ones follow. */
final class JoinTables {
    final JoinInput left;
    final JoinInput right;

    /** How many of the keys are columns of both tables, and so come out once. */
    final int namedKeys;

    /** The positions of the right table's other columns. */
    final int[] rightColumns;

    private @Nullable ConditionSplitter condition;

    JoinTables(JoinOn on, UserFunctions functions, Schema input, Schema table) {
        List<String> leftTexts = KeyTexts.expand(on.leftKeys(), input);
        List<Expr> leftKeys = keysOf(leftTexts, input, functions);
        List<Expr> rightKeys = keysOfRight(on, leftTexts, table, functions);
        Set<String> takenNames = new HashSet<>(input.names());
        takenNames.addAll(table.names());
        left = new JoinInput(input, takenNames);
        right = new JoinInput(table, takenNames);
        List<Integer> computed = new ArrayList<>();
        for (int key = 0; key < leftKeys.size(); key++) {
            if (leftKeys.get(key).node() instanceof Node.Name one
                    && rightKeys.get(key).node() instanceof Node.Name other) {
                left.addKey(input.position(one.name()));
                right.addKey(table.position(other.name()));
            } else {
                computed.add(key);
            }
        }
        namedKeys = leftKeys.size() - computed.size();
        BitSet areKeys = ColumnNames.union(new BitSet(), right.keys());
        rightColumns = IntStream.range(0, table.size())
                .filter(position -> !areKeys.get(position))
                .toArray();
        if (computed.isEmpty()
                && namedKeys > 0
                && on.condition() == null
                && on.prefix().isEmpty()) {
            return;
        }
        Schema pairs = JoinColumns.joined(
                input, Arrays.stream(rightColumns).mapToObj(table::field).toList(), on.prefix());
        takenNames.addAll(pairs.names());
        for (int key : computed) {
            left.addKey(left.append(leftKeys.get(key)));
            right.addKey(appendToRight(rightKeys.get(key)));
        }
        right.rename(rightColumns, pairs.names().subList(input.size(), pairs.size()));
        Expr where = on.condition() == null ? Expr.lit(true) : functions.resolve(on.condition());
        condition = new ConditionSplitter(where, pairs, input.size(), left, right);
    }

    private static List<Expr> keysOf(List<String> texts, Schema table, UserFunctions functions) {
        List<Expr> keys = new ArrayList<>();
        for (String text : texts) {
            Expr formula = KeyTexts.formula(text, table);
            if (formula != null && isCondition(formula)) {
                throw new PlanException(Diagnostic.of(
                        "join takes keys, but " + Messages.quote(text) + " is a condition. Give it with ",
                        Remedy.of("where"),
                        ", or name the key of the right table with ",
                        Remedy.of("right-on").with("RIGHT"),
                        "."));
            }
            keys.add(formula == null ? Expr.col(table.field(text).name()) : functions.resolve(formula));
        }
        return keys;
    }

    /** As a key, it would pair all rows in which it is true, and all in which it is false, which is hardly what is meant. */
    private static boolean isCondition(Expr formula) {
        Operator operator = ConditionSplitter.operatorOf(formula);
        return formula.node() == Node.Form.BETWEEN
                || operator == Operator.AND
                || operator == Operator.OR
                || (operator != null && operator.isComparison());
    }

    /** A selector for both sides picks on the left, so that keys pair up by name. */
    private static List<Expr> keysOfRight(JoinOn on, List<String> leftTexts, Schema table, UserFunctions functions) {
        int count = leftTexts.size();
        List<Expr> keys;
        try {
            keys = keysOf(
                    on.rightKeys().equals(on.leftKeys()) ? leftTexts : KeyTexts.expand(on.rightKeys(), table),
                    table,
                    functions);
        } catch (PlanException unknown) {
            throw inRightTable(unknown);
        }
        if (keys.size() != count) {
            throw new PlanException(
                    "join has " + Messages.count(count, "key") + " on the left, but " + keys.size() + " on the right.");
        }
        return keys;
    }

    private int appendToRight(Expr key) {
        try {
            return right.append(key);
        } catch (TypeException unfit) {
            throw new TypeException(Diagnostic.of("In the right table of join: ", unfit));
        } catch (PlanException unknown) {
            throw inRightTable(unknown);
        }
    }

    private static PlanException inRightTable(PlanException cause) {
        return new PlanException(Diagnostic.of(
                "In the right table of join: ",
                cause,
                " If its key has another name, give that with ",
                Remedy.of("right-on"),
                "."));
    }

    /** Tells whether rows with equal keys may yet not match. */
    boolean hasCondition() {
        return condition != null
                && (condition.test() != null || !condition.bounds().isEmpty());
    }

    /** Returns that condition, if there is one, given the columns of a pair and the right table with its keys moved to the front. */
    @Nullable
    PairCondition conditionOver(Schema pairs, JoinSide keysFirst) {
        if (condition == null || !hasCondition()) {
            return null;
        }
        List<Bound> bounds = new ArrayList<>();
        for (Bound bound : condition.bounds()) {
            int position = keysFirst.schema().position(right.schema().names().get(bound.right()));
            bounds.add(new Bound(bound.left(), position, bound.isUpper(), bound.isStrict()));
        }
        return new PairCondition(bounds, condition.test(), pairs, left.schema().size(), keysFirst.keys().length);
    }
}

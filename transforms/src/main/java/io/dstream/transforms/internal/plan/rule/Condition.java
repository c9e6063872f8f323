package io.dstream.transforms.internal.plan.rule;

import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.expr.Substitution;
import io.dstream.internal.union.NullBuffers;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A condition that cannot fail, on its way down the plan. It keeps the names that it was written with.
 *
 * @param positions where the column of each name is, in the table that it has come to
 */
record Condition(Expr expr, Map<String, Integer> positions) {
    /** Larger expressions are not put into each other, so that none grows without bound. */
    private static final int MOST_PARTS_INLINED = 40;

    /** Returns a condition over a table, or null if it must stay: it reads no column, or has names that are not columns. */
    static @Nullable Condition of(Expr expr, Schema schema) {
        Map<String, Integer> positions = new HashMap<>();
        if (!ExprSearch.hasLambda(expr)) {
            findColumns(expr, schema, positions);
        }
        return positions.isEmpty() ? null : new Condition(expr, positions);
    }

    private static void findColumns(Expr expr, Schema schema, Map<String, Integer> positions) {
        if (expr.node() instanceof Node.Name name) {
            positions.put(name.name(), schema.position(name.name()));
        }
        for (Expr operand : expr.operands()) {
            findColumns(operand, schema, positions);
        }
    }

    /** Returns it over the input of a node, with the columns computed there spelt out, or null if that cannot be done. */
    @Nullable
    Condition inlinedBefore(ProjectNode node) {
        Map<String, Integer> named = new HashMap<>();
        findColumns(spelledFor(node.schema()), node.schema(), named);
        Map<String, Expr> definitions = new HashMap<>();
        for (Map.Entry<String, Integer> column : named.entrySet()) {
            Expr definition = node.definitionOf(column.getValue());
            if (definition == null || parts(definition) > MOST_PARTS_INLINED || parts(expr) > MOST_PARTS_INLINED) {
                return null;
            }
            definitions.put(column.getKey(), definition);
        }
        return of(
                replaceNames(spelledFor(node.schema()), definitions),
                node.input().schema());
    }

    private static int parts(Expr expr) {
        int parts = 1;
        for (Expr operand : expr.operands()) {
            parts += parts(operand);
        }
        return parts;
    }

    private static Expr replaceNames(Expr expr, Map<String, Expr> values) {
        return Substitution.apply(
                expr, part -> part.node() instanceof Node.Name name ? values.getOrDefault(name.name(), part) : part);
    }

    /** Returns where those of its columns are in an input of a node that the node lets it move to. */
    Map<String, Integer> positionsIn(PlanNode node, int input) {
        Map<String, Integer> moved = new HashMap<>();
        for (Map.Entry<String, Integer> column : positions.entrySet()) {
            int target = node.filterTarget(input, column.getValue());
            if (target != PlanNode.NONE) {
                moved.put(column.getKey(), target);
            }
        }
        return moved;
    }

    /**
     * Returns what it says about some of its columns alone, or null if that is nothing.
     *
     * @param looksIntoOr whether to take a part from each alternative of an {@code or}, which must still be tested whole
     */
    @Nullable
    Condition about(Map<String, Integer> columns, boolean looksIntoOr) {
        Expr part = columns.isEmpty() ? null : implied(expr, columns.keySet(), looksIntoOr);
        return part == null ? null : new Condition(part, columns);
    }

    /** Tells whether it surely drops a row of a table whose columns are null from some position on. It tries such a row. */
    boolean rejectsNullsFrom(int first, Schema schema) {
        Map<String, Integer> padded = new HashMap<>(positions);
        padded.values().removeIf(position -> position < first);
        Condition part = about(padded, true);
        if (part == null) {
            return false;
        }
        Schema flat = Schema.of(schema.fields());
        FilterStage filter = (FilterStage) new FilterStep(part.spelledFor(flat)).plan(flat);
        Selection kept = new Selection();
        kept.add(0);
        filter.newTest().get().accept(new NullBuffers().of(flat, filter.tested(), 1), kept);
        return kept.size() == 0;
    }

    private static @Nullable Expr implied(Expr expr, Set<String> names, boolean looksIntoOr) {
        if (readsOnly(expr, names)) {
            return expr;
        }
        boolean isOr = looksIntoOr && isChainOf(Operator.OR, expr);
        if (!isOr && !isChainOf(Operator.AND, expr)) {
            return null;
        }
        Expr all = null;
        for (Expr operand : expr.operands()) {
            Expr part = implied(operand, names, looksIntoOr);
            if (part != null) {
                all = all == null ? part : isOr ? all.or(part) : all.and(part);
            } else if (isOr) {
                return null;
            }
        }
        return all;
    }

    /** Returns the parts between its {@code and}s that do not lie within any of some sets of names, or null if all do. */
    @Nullable
    Condition without(List<Set<String>> settled) {
        Expr rest = unsettled(expr, settled);
        return rest == null ? null : new Condition(rest, positions);
    }

    private static @Nullable Expr unsettled(Expr expr, List<Set<String>> settled) {
        for (Set<String> names : settled) {
            if (readsOnly(expr, names)) {
                return null;
            }
        }
        if (settled.isEmpty() || !isChainOf(Operator.AND, expr)) {
            return expr;
        }
        Expr all = null;
        for (Expr operand : expr.operands()) {
            Expr part = unsettled(operand, settled);
            if (part != null) {
                all = all == null ? part : all.and(part);
            }
        }
        return all;
    }

    private static boolean isChainOf(Operator operator, Expr expr) {
        return expr.node() instanceof Node.Chain chain && chain.operators().get(0) == operator;
    }

    private static boolean readsOnly(Expr expr, Set<String> names) {
        for (Expr operand : expr.operands()) {
            if (!readsOnly(operand, names)) {
                return false;
            }
        }
        return !(expr.node() instanceof Node.Name name) || names.contains(name.name());
    }

    /** Returns it in the names of the table that it has come to. */
    Expr spelledFor(Schema schema) {
        Map<String, Expr> renamed = new HashMap<>();
        for (Map.Entry<String, Integer> column : positions.entrySet()) {
            if (schema.find(column.getKey()) != column.getValue()) {
                renamed.put(column.getKey(), Expr.col(schema.names().get(column.getValue())));
            }
        }
        return renamed.isEmpty() ? expr : replaceNames(expr, renamed);
    }
}

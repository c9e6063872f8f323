package io.dstream.transforms.internal.function.bind;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.SharedExpr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The calls and casts that the expressions of a step spell more than once, which are computed once. For one thread. */
public final class RepeatedCalls {
    /** For each expression, since each call keeps a buffer until the chunk is done. */
    private static final int MOST = 16;

    private final Set<String> repeated = new HashSet<>();

    /** By the text and type of a call, and the origins of its columns, since a name may be assigned anew. */
    private final Map<List<Object>, SharedExpr.Latest> results = new HashMap<>();

    private RepeatedCalls() {}

    /** Finds those in expressions that are evaluated one after another for the same rows. */
    public static RepeatedCalls in(List<Expr> expressions) {
        RepeatedCalls calls = new RepeatedCalls();
        Set<String> seen = new HashSet<>();
        for (Expr whole : expressions) {
            if (canShare(List.of(whole))) {
                calls.find(whole, seen, calls.count() + MOST);
            }
        }
        return calls;
    }

    /** In a lambda a name may mean something else, and a user's function is not identified by its name. */
    static boolean canShare(List<Expr> expressions) {
        for (Expr whole : expressions) {
            if (ExprSearch.anyPart(
                    whole, part -> part.node() instanceof Node.Lambda || part.node() instanceof Node.UserCall)) {
                return false;
            }
        }
        return true;
    }

    private void find(Expr expr, Set<String> seen, int most) {
        String text = isCall(expr) ? expr.toString() : null;
        if (text == null || seen.add(text)) {
            for (Expr operand : expr.operands()) {
                find(operand, seen, most);
            }
        } else if (count() < most) {
            repeated.add(text);
        }
    }

    private static boolean isCall(Expr expr) {
        return expr.node() instanceof Node.Call || expr.node() instanceof Node.Cast;
    }

    public int count() {
        return repeated.size();
    }

    /** Must come before each chunk, if there are several expressions. */
    public void forgetResults() {
        for (SharedExpr.Latest latest : results.values()) {
            latest.forget();
        }
    }

    /** Returns what was bound for a part of an expression, sharing its results if it is a repeated call. */
    BoundExpr share(Expr part, BoundExpr bound, ToIntFunction<String> originOfColumn) {
        if (!(bound instanceof CallExpr) || !isCall(part) || !repeated.contains(part.toString())) {
            return bound;
        }
        List<Object> key = new ArrayList<>(List.of(part.toString(), bound.type()));
        addOrigins(part, originOfColumn, key);
        return new SharedExpr(bound, results.computeIfAbsent(key, absent -> new SharedExpr.Latest()));
    }

    private static void addOrigins(Expr expr, ToIntFunction<String> originOfColumn, List<Object> key) {
        if (expr.node() instanceof Node.Name name) {
            key.add(originOfColumn.applyAsInt(name.name()));
        }
        for (Expr operand : expr.operands()) {
            addOrigins(operand, originOfColumn, key);
        }
    }
}

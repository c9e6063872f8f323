package io.dstream.transforms.internal.function.bind;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.SharedExpr;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The calls and casts that one expression spells more than once, which are bound once and computed once. */
public final class RepeatedCalls {
    /** Each keeps a buffer until the expression is done. */
    private static final int MOST = 16;

    private final Set<String> repeated = new HashSet<>();
    private final Map<String, Operand> shared = new HashMap<>();

    /** Finds none. */
    RepeatedCalls() {}

    /** Finds none beside a lambda, in which a name may mean something else, or a user's function, which its name does not identify. */
    public static RepeatedCalls in(Expr whole) {
        RepeatedCalls calls = new RepeatedCalls();
        if (!ExprSearch.anyPart(
                whole, part -> part.node() instanceof Node.Lambda || part.node() instanceof Node.UserCall)) {
            calls.find(whole, new HashSet<>());
        }
        return calls;
    }

    private void find(Expr expr, Set<String> seen) {
        for (Expr operand : expr.operands()) {
            String text = isCall(operand) ? operand.toString() : null;
            if (text == null || seen.add(text)) {
                find(operand, seen);
            } else if (repeated.size() < MOST) {
                repeated.add(text);
            }
        }
    }

    private static boolean isCall(Expr expr) {
        return expr.node() instanceof Node.Call || expr.node() instanceof Node.Cast;
    }

    public int count() {
        return repeated.size();
    }

    /** Returns what was bound for an equal call, or else binds this one. */
    Operand bind(Expr expr, Supplier<Operand> binder) {
        String text = isCall(expr) ? expr.toString() : "";
        Operand operand = shared.get(text);
        if (operand == null) {
            operand = binder.get();
            if (repeated.contains(text) && operand.bound() instanceof CallExpr call) {
                operand = operand.with(new SharedExpr(call));
                shared.put(text, operand);
            }
        }
        return operand;
    }
}

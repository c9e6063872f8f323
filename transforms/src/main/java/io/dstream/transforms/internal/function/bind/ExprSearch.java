package io.dstream.transforms.internal.function.bind;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import java.util.function.Predicate;

/** Looks for parts of expressions. */
public final class ExprSearch {
    private ExprSearch() {}

    /** Tells whether an expression, or any part of it, passes a test. */
    public static boolean anyPart(Expr expr, Predicate<Expr> test) {
        for (Expr operand : expr.operands()) {
            if (anyPart(operand, test)) {
                return true;
            }
        }
        return test.test(expr);
    }

    /** Tells whether any name in an expression passes a test, be it that of a column or of a lambda's parameter. */
    public static boolean anyName(Expr expr, Predicate<String> test) {
        return anyPart(expr, part -> part.node() instanceof Node.Name name && test.test(name.name()));
    }

    /** Tells whether an expression has a lambda, so that some of its names may not be columns. */
    public static boolean hasLambda(Expr expr) {
        return anyPart(expr, part -> part.node() instanceof Node.Lambda);
    }
}

package io.dstream.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces parts of expressions. */
public final class Substitution {
    private Substitution() {}

    /** Returns an expression in which each part, from the innermost outward, is what a function makes of it. */
    public static Expr apply(Expr expr, UnaryOperator<Expr> replacement) {
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            operands.add(apply(operand, replacement));
        }
        return replacement.apply(new Expr(expr.node(), operands));
    }
}

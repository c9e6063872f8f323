package io.dstream.transforms.internal.plan.tree;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;

/** Guesses from the form of a condition what share of the rows meet it. Only the choice of a join's side depends on that. */
final class Selectivity {
    private static final double OF_MATCH = 0.1;
    private static final double OF_BOUND = 0.4;

    private Selectivity() {}

    static double of(Expr condition) {
        Node node = condition.node();
        if (node == Node.Form.NOT) {
            return 1 - of(condition.operands().get(0));
        }
        if (!(node instanceof Node.Chain chain)) {
            return node == Node.Form.BETWEEN ? OF_BOUND * OF_BOUND : node instanceof Node.Name ? OF_BOUND : OF_MATCH;
        }
        Operator operator = chain.operators().get(0);
        if (operator != Operator.AND && operator != Operator.OR) {
            return operator == Operator.EQUAL ? OF_MATCH : operator == Operator.NOT_EQUAL ? 1 - OF_MATCH : OF_BOUND;
        }
        double all = 1;
        double none = 1;
        for (Expr part : condition.operands()) {
            double share = of(part);
            all *= share;
            none *= 1 - share;
        }
        return operator == Operator.AND ? all : 1 - none;
    }
}

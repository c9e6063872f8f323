package io.dstream.transforms.internal.operator;

import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import java.util.HashSet;
import java.util.Set;

/** Tells the parameters of lambdas from the names of columns. */
public final class LambdaParameters {
    private LambdaParameters() {}

    /** Returns the parameters that the operands of an expression can see, given those that it can. */
    public static Set<String> parametersInside(Expr expr, Set<String> around) {
        if (!(expr.node() instanceof Node.Lambda lambda)) {
            return around;
        }
        Set<String> inside = new HashSet<>(around);
        inside.add(lambda.parameter());
        return inside;
    }
}

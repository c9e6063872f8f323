package io.dstream.transforms.eval;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import java.util.function.BiFunction;

/** Binds the body of {@code x -> ...}. Whatever in it does not use the parameter is a value of the row. */
final class LambdaBinder extends Binder {
    private final Binder outer;
    private final String parameter;
    private final Operand element;

    private LambdaBinder(Binder outer, String parameter, Operand element) {
        this.outer = outer;
        this.parameter = parameter;
        this.element = element;
    }

    /** Returns the lists of what a lambda makes of each element, given how to bind its body. */
    static Term map(Binder outer, Operand lists, Expr lambda, BiFunction<Binder, Expr, Term> bindBody) {
        String parameter = ((Node.Lambda) lambda.node()).parameter();
        return EachElement.of(
                lists.term(),
                element -> bindBody.apply(
                        new LambdaBinder(outer, parameter, lists.with(element)),
                        lambda.operands().get(0)));
    }

    @Override
    Operand bind(Expr expr) {
        if (usesParameter(expr)) {
            return super.bind(expr);
        }
        Operand ofRow = outer.bind(expr);
        return ofRow.with(Captured.of(hasLambda(expr) ? new Memoized(Choice.spread(ofRow.term())) : ofRow.term()));
    }

    private static boolean hasLambda(Expr expr) {
        return expr.node() instanceof Node.Lambda || expr.operands().stream().anyMatch(LambdaBinder::hasLambda);
    }

    private boolean usesParameter(Expr expr) {
        if (expr.node() instanceof Node.Name name) {
            return name.name().equals(parameter);
        }
        boolean isHidden =
                expr.node() instanceof Node.Lambda inner && inner.parameter().equals(parameter);
        return !isHidden && expr.operands().stream().anyMatch(this::usesParameter);
    }

    @Override
    Operand column(Expr expr, String name) {
        return new Operand(expr, element.term(), element.source());
    }

    @Override
    Operand aggregate(Expr call, Signature<Measure> function) {
        throw new PlanException(Messages.quote(call.toString()) + " sums up rows, but " + Messages.quote(parameter)
                + " is one element of a list. Use list_sum, list_mean, list_min or list_max.");
    }
}

package io.dstream.transforms.internal.function.bind;

import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CapturedExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.MemoizedExpr;
import io.dstream.transforms.internal.function.scalar.ListFunctions;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.LetExpr;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.user.UserCalls;
import java.util.List;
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

    /** Tells whether a call is one of the two that take a lambda, with one in its place. */
    static boolean isLambdaCall(ScalarFunction function, List<Expr> arguments) {
        return (function == ScalarFunction.LIST_FILTER || function == ScalarFunction.LIST_MAP)
                && arguments.size() == 2
                && arguments.get(1).node() instanceof Node.Lambda;
    }

    static Operand bindCall(Binder outer, Expr call, ScalarFunction function) {
        String name = function.signature().name();
        Operand given = outer.bind(call.operands().get(0));
        Operand lists = given.with(CaseExpr.spread(new CallArguments(name, List.of(given)).list(0)));
        Expr lambda = call.operands().get(1);
        BoundExpr bound = function == ScalarFunction.LIST_MAP
                ? map(outer, lists, lambda, (inner, body) -> inner.bind(body).bound())
                : LetExpr.of(
                        lists,
                        shared -> ListFunctions.filter(
                                shared.bound(),
                                map(outer, shared, lambda, (inner, body) -> inner.condition(body, name))));
        return new Operand(call, bound, lists.source());
    }

    /** Returns the lists of what a lambda makes of each element, given how to bind its body. */
    private static BoundExpr map(
            Binder outer, Operand lists, Expr lambda, BiFunction<Binder, Expr, BoundExpr> bindBody) {
        String parameter = ((Node.Lambda) lambda.node()).parameter();
        return ElementwiseExpr.of(
                lists.bound(),
                element -> bindBody.apply(
                        new LambdaBinder(outer, parameter, lists.with(element)),
                        lambda.operands().get(0)));
    }

    @Override
    Operand bind(Expr expr, NamePosition position) {
        if (usesParameter(expr)) {
            return super.bind(expr, position);
        }
        Operand ofRow = outer.bind(expr, position);
        // A memoized value is also computed for rows that the guards inside the lambda rule out.
        boolean isMemoized = ExprSearch.hasLambda(expr) && UserCalls.in(expr).isEmpty();
        return ofRow.with(
                CapturedExpr.of(isMemoized ? new MemoizedExpr(CaseExpr.spread(ofRow.bound())) : ofRow.bound()));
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
        return new Operand(expr, element.bound(), element.source());
    }

    @Override
    Operand aggregate(Expr call) {
        throw new PlanException(Messages.quote(call.toString()) + " sums up rows, but " + Messages.quote(parameter)
                + " is one element of a list. Use list_sum, list_mean, list_min or list_max.");
    }
}

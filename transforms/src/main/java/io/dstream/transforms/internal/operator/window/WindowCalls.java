package io.dstream.transforms.internal.operator.window;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the calls of aggregates and window functions. */
final class WindowCalls {
    private WindowCalls() {}

    /** Tells whether an expression is a call that looks at other rows. */
    static boolean isCall(Expr expr) {
        BuiltInFunction function = functionOf(expr);
        return isAggregate(expr) || (function != null && !(function instanceof ScalarFunction));
    }

    private static boolean isAggregate(Expr expr) {
        return expr.node() instanceof Node.UserCall call
                ? call.function().isAggregate()
                : functionOf(expr) instanceof AggregateFunction;
    }

    /** Returns a call of the same function with other operands. */
    static Expr withOperands(Expr call, Object[] operands) {
        return call.node() instanceof Node.UserCall own
                ? own.function().call(operands)
                : Expr.call(((Node.Call) call.node()).function(), operands);
    }

    static @Nullable BuiltInFunction functionOf(Expr expr) {
        return expr.node() instanceof Node.Call call ? FunctionRegistry.find(call.function()) : null;
    }

    /** Binds a call of an aggregate as the step {@code aggregate} does. */
    static BoundAggregate bindAggregate(Expr call, Schema input) {
        return new RowBinder(input).bindAggregate(call);
    }

    /** Returns the arguments of a call that have a value in each row, as the types that it takes. The others are constants. */
    static List<Expr> rowArguments(Expr call, Schema input) {
        List<BoundExpr> taken = isAggregate(call) ? bindAggregate(call, input).arguments() : List.of();
        List<Expr> arguments = new ArrayList<>();
        for (int index = 0; index < Math.min(call.operands().size(), Math.max(taken.size(), 1)); index++) {
            Expr argument = call.operands().get(index);
            Type given = new RowBinder(input).bind(argument).type();
            Type needed = taken.isEmpty() ? given : taken.get(index).type();
            arguments.add(needed.equals(given) ? argument : argument.cast(needed));
        }
        return arguments;
    }

    /** Returns the positions of the {@link #rowArguments} of a call, which must be columns. */
    static int[] columnsOf(Expr call, Schema input) {
        return rowArguments(call, input).stream()
                .mapToInt(argument -> input.position(((Node.Name) argument.node()).name()))
                .toArray();
    }

    /** Returns the distance in a call of {@code lag} or {@code lead}. */
    static long distance(Expr call) {
        if (call.operands().size() == 1) {
            return 1;
        }
        if (call.operands().get(1).node() instanceof Node.Literal literal
                && literal.value() instanceof Long rows
                && rows >= 0) {
            return rows;
        }
        throw new PlanException("The distance in " + Messages.quote(call.toString())
                + " must be a whole number from 0 up. lag looks back, and lead ahead.");
    }
}

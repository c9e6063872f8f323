package io.dstream.transforms.internal.operator.window;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.PositionFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the calls of aggregates and window functions. */
final class WindowCalls {
    private WindowCalls() {}

    /** Tells whether an expression is a call that looks at other rows. */
    static boolean isCall(Expr expr) {
        BuiltInFunction function = FunctionRegistry.calledBy(expr);
        return isAggregate(expr) || (function != null && !(function instanceof ScalarFunction));
    }

    private static boolean isAggregate(Expr expr) {
        return expr.node() instanceof Node.UserCall call
                ? call.function().isAggregate()
                : FunctionRegistry.calledBy(expr) instanceof AggregateFunction;
    }

    /** Returns a call of the same function with other operands. */
    static Expr withOperands(Expr call, Object[] operands) {
        return call.node() instanceof Node.UserCall own
                ? own.function().call(operands)
                : Expr.call(((Node.Call) call.node()).function(), operands);
    }

    /** Binds a call of an aggregate as the step {@code aggregate} does. */
    static BoundAggregate bindAggregate(Expr call, Schema input) {
        return new RowBinder(input).bindAggregate(call);
    }

    /** Returns the arguments of a call that have a value in each row, as the types that it takes. The others are constants. */
    static List<Expr> rowArguments(Expr call, Schema input) {
        if (FunctionRegistry.calledBy(call) instanceof PositionFunction function) {
            function.signature().checkArity(call.operands().size());
            return rowArguments(function, call, input);
        }
        List<BoundExpr> taken = bindAggregate(call, input).arguments();
        List<Expr> arguments = new ArrayList<>();
        for (int index = 0; index < Math.min(call.operands().size(), taken.size()); index++) {
            Expr argument = call.operands().get(index);
            Type given = new RowBinder(input).bind(argument).type();
            Type needed = taken.get(index).type();
            arguments.add(needed.equals(given) ? argument : argument.cast(needed));
        }
        return arguments;
    }

    private static List<Expr> rowArguments(PositionFunction function, Expr call, Schema input) {
        if (function == PositionFunction.ROW_NUMBER || function == PositionFunction.NTILE) {
            return List.of();
        }
        Expr x = call.operands().get(0);
        Operand bound = new RowBinder(input).bind(x);
        if (function == PositionFunction.EWM_MEAN && !bound.type().equals(Type.FLOAT64)) {
            bound.numeric(function.signature().name());
            return List.of(x.cast(Type.FLOAT64));
        }
        return List.of(x);
    }

    /** Returns the positions of the {@link #rowArguments} of a call, which must be columns. */
    static int[] columnsOf(Expr call, Schema input) {
        return rowArguments(call, input).stream()
                .mapToInt(argument -> input.position(((Node.Name) argument.node()).name()))
                .toArray();
    }

    /** Returns the column for the results of a call of an aggregate, whose {@link #rowArguments} are columns. */
    static Field resultOf(Assignment call, Type type, Schema input) {
        return FunctionRegistry.calledBy(call.value()) instanceof AggregateFunction function
                        && function.followsArgument()
                ? Inference.computed(call.name(), type, List.of(input.field(columnsOf(call.value(), input)[0])))
                : new Field(call.name(), type);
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

    /** Returns the number of parts in a call of {@code ntile}. */
    static long parts(Expr call, Schema input) {
        if (constant(call, 0, input) instanceof LongColumn parts && parts.type().isInteger() && parts.raw(0) > 0) {
            return parts.raw(0);
        }
        throw new PlanException("The number of parts in " + Messages.quote(call.toString())
                + " must be a whole number from 1 up. Rows count in the order in which they come, so sort them first.");
    }

    /** Returns the weight of the latest value in a call of {@code ewm_mean}. */
    static double alpha(Expr call, Schema input) {
        Column given = constant(call, 1, input);
        double alpha = given != null && TypeRules.isNumeric(given.type())
                ? given.asDoubles().get(0)
                : Double.NaN;
        if (!(alpha > 0 && alpha <= 1)) {
            throw new PlanException("The alpha in " + Messages.quote(call.toString())
                    + " must be a fixed number above 0 and at most 1. For a span of N rows, it is 2 / (N + 1).");
        }
        return alpha;
    }

    /** Returns the longest pause in a call of {@code session}. */
    static Distance gap(Expr call, Schema input) {
        Column given = constant(call, 1, input);
        if (given == null) {
            throw new PlanException("The gap in " + Messages.quote(call.toString())
                    + " must be a fixed number, or a duration such as '30m'.");
        }
        return Distance.parse(given.text(0));
    }

    /** Returns the one value of an argument, unless that is null or differs between rows. */
    private static @Nullable Column constant(Expr call, int index, Schema input) {
        BoundExpr argument =
                new RowBinder(input).bind(call.operands().get(index)).bound();
        return argument instanceof ConstantExpr constant && !constant.isNull() ? constant.column() : null;
    }
}

package io.dstream.transforms.internal.operator.window;

import io.dstream.Field;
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
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.PositionFunction;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the calls of aggregates and window functions into a stage that appends their results. */
final class WindowCalls {
    private WindowCalls() {}

    /** Tells whether an expression is a call that looks at other rows. */
    static boolean isCall(Expr expr) {
        BuiltInFunction function = functionOf(expr);
        return function != null && !(function instanceof ScalarFunction);
    }

    private static @Nullable BuiltInFunction functionOf(Expr expr) {
        return expr.node() instanceof Node.Call call ? FunctionRegistry.find(call.function()) : null;
    }

    static AggregateFunction aggregateOf(Expr call) {
        return (AggregateFunction) Objects.requireNonNull(functionOf(call));
    }

    /** Binds a call of an aggregate as the step {@code aggregate} does. */
    static BoundAggregate bindAggregate(Expr call, Schema input) {
        return new RowBinder(input).bindAggregate(call, aggregateOf(call));
    }

    /** Returns the arguments of a call that have a value in each row, as the types that it takes. The others are constants. */
    static List<Expr> rowArguments(Expr call, Schema input) {
        List<BoundExpr> taken = functionOf(call) instanceof AggregateFunction
                ? bindAggregate(call, input).arguments()
                : List.of();
        List<Expr> arguments = new ArrayList<>();
        for (int index = 0; index < Math.min(call.operands().size(), Math.max(taken.size(), 1)); index++) {
            Expr argument = call.operands().get(index);
            Type given = new RowBinder(input).bind(argument).type();
            Type needed = taken.isEmpty() ? given : taken.get(index).type();
            arguments.add(needed.equals(given) ? argument : argument.cast(needed));
        }
        return arguments;
    }

    /**
     * Returns the stage.
     *
     * @param calls calls whose {@link #rowArguments} are columns, each with the name for its result
     * @param extent what aggregates cover
     */
    static ScanStage stage(Schema input, List<Assignment> calls, int[] keys, WindowFrame extent) {
        List<WindowFunction> functions = new ArrayList<>();
        List<Assignment> aggregates = new ArrayList<>();
        Projection.Builder output = Projection.from(input);
        for (Assignment call : calls) {
            if (functionOf(call.value()) instanceof PositionFunction known) {
                WindowFunction function = ofPosition(known, call.value(), input);
                functions.add(function);
                output.add(new Field(call.name(), function.types().get(0)));
            } else {
                aggregates.add(call);
            }
        }
        if (!aggregates.isEmpty()) {
            WindowFunction all = ofAggregates(aggregates, input, extent);
            functions.add(all);
            List<Type> types = all.types();
            for (int index = 0; index < aggregates.size(); index++) {
                output.add(new Field(aggregates.get(index).name(), types.get(index)));
            }
        }
        return WindowOperator.stage(keys, functions, output.build());
    }

    private static WindowFunction ofAggregates(List<Assignment> calls, Schema input, WindowFrame extent) {
        if (extent instanceof MovingFrame frame) {
            return new MovingFrameFunction(input, calls, frame);
        }
        return extent == WindowFrame.Group.WHOLE
                ? new WholeGroupFunction(input, calls)
                : new ExcludeCurrentFunction(input, calls);
    }

    static int[] columnsOf(Expr call, Schema input) {
        return rowArguments(call, input).stream()
                .mapToInt(argument -> input.position(((Node.Name) argument.node()).name()))
                .toArray();
    }

    private static WindowFunction ofPosition(PositionFunction function, Expr call, Schema input) {
        function.signature().checkArity(call.operands().size());
        int[] columns = columnsOf(call, input);
        return switch (function) {
            case LAG -> new LagFunction(columns[0], input.field(columns[0]).type(), distance(call));
            case LEAD -> LeadFunction.lead(input, columns[0], distance(call));
            case ROW_NUMBER -> new RowNumberFunction();
            case RANK -> {
                Inference.of(input.field(columns[0])).orderCaveat().onOrder();
                yield new RankFunction(columns[0]);
            }
        };
    }

    private static long distance(Expr call) {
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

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
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns the calls of aggregates and window functions into a stage that appends their results. */
final class WindowCalls {
    private static final Set<String> OF_POSITION = Set.of("lag", "lead", "row_number", "rank");
    private static final Set<String> BETWEEN_DAYS = Set.of("mean", "sd", "median", "quantile");
    private static final Set<String> OF_FLOATS = Set.of("median", "quantile", "corr");

    private WindowCalls() {}

    /** Tells whether an expression is a call that looks at other rows. */
    static boolean isCall(Expr expr) {
        return OF_POSITION.contains(nameOf(expr)) || Evaluator.isAggregate(nameOf(expr));
    }

    /** Returns the function that an expression calls, or an empty text. */
    static String nameOf(Expr expr) {
        return expr.node() instanceof Node.Call call ? call.function() : "";
    }

    /** Returns how many of the arguments of a call have a value in each row. The others are constants. */
    static int rowArguments(Expr call) {
        return Math.min(call.operands().size(), nameOf(call).equals("corr") ? 2 : 1);
    }

    /** Returns the type as which a call takes an argument, as {@code aggregate} does. */
    static Type argumentType(Expr call, Type given) {
        if (given.isDecimal() && OF_FLOATS.contains(nameOf(call))) {
            return Type.FLOAT64;
        }
        return given.equals(Type.DATE) && BETWEEN_DAYS.contains(nameOf(call)) ? Type.TIMESTAMP : given;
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
            if (OF_POSITION.contains(nameOf(call.value()))) {
                WindowFunction function = ofPosition(call.value(), input);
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
        return call.operands().subList(0, rowArguments(call)).stream()
                .mapToInt(argument -> input.position(((Node.Name) argument.node()).name()))
                .toArray();
    }

    private static WindowFunction ofPosition(Expr call, Schema input) {
        String name = nameOf(call);
        if (name.equals("row_number")) {
            requireArguments(call, 0, 0, "row_number()");
            return new RowNumberFunction();
        }
        boolean isRank = name.equals("rank");
        requireArguments(call, 1, isRank ? 1 : 2, isRank ? "rank(x)" : name + "(x[, n])");
        int position = columnsOf(call, input)[0];
        if (isRank) {
            Inference.of(input.field(position)).orderCaveat().onOrder();
            return new RankFunction(position);
        }
        return name.equals("lag")
                ? new LagFunction(position, input.field(position).type(), distance(call))
                : LeadFunction.lead(input, position, distance(call));
    }

    private static void requireArguments(Expr call, int fewest, int most, String usage) {
        int count = call.operands().size();
        if (count < fewest || count > most) {
            throw new PlanException(nameOf(call) + " has too " + (count < fewest ? "few" : "many")
                    + " arguments. Write " + usage + ".");
        }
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

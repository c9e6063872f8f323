package io.dstream.transforms.internal.operator.window;

import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCorrelation;
import io.dstream.transforms.internal.function.window.MovingCount;
import io.dstream.transforms.internal.function.window.MovingCountDistinct;
import io.dstream.transforms.internal.function.window.MovingDecimalSum;
import io.dstream.transforms.internal.function.window.MovingFirstLast;
import io.dstream.transforms.internal.function.window.MovingFloatSum;
import io.dstream.transforms.internal.function.window.MovingIntegerSum;
import io.dstream.transforms.internal.function.window.MovingMinMax;
import io.dstream.transforms.internal.function.window.MovingQuantile;
import io.dstream.transforms.internal.function.window.MovingVariance;
import java.util.List;
import java.util.function.Function;

/** Chooses the slider for an aggregate. */
final class MovingAggregates {
    private MovingAggregates() {}

    /** Returns what makes the slider of a call that {@code aggregate} accepts and gives a type, or throws if there is none. */
    static Function<Run, MovingAggregate> of(Expr call, List<Type> arguments, Type result) {
        String name = WindowCalls.nameOf(call);
        if (result.isNested() && name.matches("min|max")) {
            throw new PlanException(Messages.quote(call.toString()) + " of lists or records needs the whole group.");
        }
        return switch (name) {
            case "count" -> run -> new MovingCount();
            case "count_distinct" -> MovingCountDistinct::new;
            case "first", "last" -> run -> new MovingFirstLast(result, name.equals("last"));
            case "min", "max" -> run -> new MovingMinMax(result, name.equals("min") ? -1 : 1);
            case "sum", "mean" -> run -> summing(arguments.get(0), result, name.equals("mean"));
            case "var", "sd" -> run -> new MovingVariance(arguments.get(0), result, name.equals("sd"));
            case "corr" -> run -> new MovingCorrelation();
            case "median" -> run -> new MovingQuantile(result, 0.5);
            case "quantile" ->
                run -> new MovingQuantile(
                        result,
                        Evaluator.valueOf(call.operands().get(1)).asDoubles().get(0));
            default ->
                throw new PlanException(Messages.quote(call.toString())
                        + " works over a whole group, but not in a moving or expanding window.");
        };
    }

    private static MovingAggregate summing(Type argument, Type result, boolean isMean) {
        if (argument.isDecimal()) {
            return new MovingDecimalSum(result);
        }
        return argument.isFloat() ? new MovingFloatSum(isMean) : new MovingIntegerSum(argument, result, isMean);
    }
}

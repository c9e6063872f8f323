package io.dstream.transforms.internal.operator.join;

import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.ScalarFunction;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Solves a limit on a difference, such as {@code abs(x - y) < 5}, for one of its terms, so that a join can look that up. The bounds
 * are floats, which cannot overflow, and a little too wide, so the limit itself must still be tested.
 */
final class Band {
    /** Covers the rounding of a term, as a part of it. */
    private static final double SLACK_OF_TERM = 0x1p-48;

    /** Covers that of the difference, which may be compared as a float32. */
    private static final double SLACK_OF_LIMIT = 0x1p-20;

    private static final int SECONDS_PER_DAY = 86_400;

    private Band() {}

    /** Returns inequalities that hold wherever {@code first operator second} does, if either is a difference. */
    static List<Expr> impliedBy(Expr first, Operator operator, Expr second, Function<Expr, Type> typeOf) {
        List<Expr> bounds = new ArrayList<>(solve(first, operator, second, typeOf));
        bounds.addAll(solve(second, ComparisonKernel.mirrored(operator), first, typeOf));
        return bounds;
    }

    private static List<Expr> solve(Expr value, Operator operator, Expr limit, Function<Expr, Type> typeOf) {
        boolean isAbsolute = FunctionRegistry.calledBy(value) == ScalarFunction.ABS;
        Expr difference = isAbsolute ? value.operands().get(0) : value;
        if (!difference.node().equals(new Node.Chain(List.of(Operator.SUBTRACT)))) {
            return List.of();
        }
        List<Expr> terms = difference.operands();
        List<Type> types = terms.stream().map(typeOf).toList();
        Function<Expr, Expr> asFloat;
        Expr width;
        if (types.stream().allMatch(TypeRules::isNumeric)) {
            asFloat = term -> term.cast(Type.FLOAT64);
            width = limit.cast(Type.FLOAT64);
        } else if (types.stream().allMatch(TypeRules::isMoment) || isLengthOfTime(types)) {
            asFloat = term -> Expr.call(isLengthOfTime(types) ? "seconds" : "epoch", term);
            // The sum reads constant text as the comparison does.
            width = typeOf.apply(difference).isInteger()
                    ? limit.cast(Type.FLOAT64).times(SECONDS_PER_DAY)
                    : Expr.call("seconds", Expr.lit(Duration.ZERO).plus(limit));
        } else {
            return List.of();
        }
        Expr x = asFloat.apply(terms.get(0));
        Expr y = asFloat.apply(terms.get(1));
        if (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) {
            // A y of NaN meets this with any x, so it cannot be solved for y.
            return isAbsolute ? List.of() : List.of(atLeast(x, y, width));
        }
        // Either term will do, but only the one whose table the limit does not read can be looked up.
        return isAbsolute
                ? List.of(
                        atMost(x, y, width),
                        atLeast(x, y, width.negate()),
                        atMost(y, x, width),
                        atLeast(y, x, width.negate()))
                : List.of(atMost(x, y, width), atLeast(y, x, width.negate()));
    }

    private static boolean isLengthOfTime(List<Type> types) {
        return types.stream().allMatch(TypeRules::isDuration) || types.stream().allMatch(TypeRules::isTimeOfDay);
    }

    private static Expr atMost(Expr term, Expr other, Expr offset) {
        return term.le(finiteOr(Double.NaN, other.plus(offset).plus(slack(other, offset))));
    }

    private static Expr atLeast(Expr term, Expr other, Expr offset) {
        return term.ge(finiteOr(Double.NEGATIVE_INFINITY, other.plus(offset).minus(slack(other, offset))));
    }

    private static Expr slack(Expr term, Expr offset) {
        return Expr.call("abs", term)
                .times(SLACK_OF_TERM)
                .plus(Expr.call("abs", offset).times(SLACK_OF_LIMIT));
    }

    /** An edge that is not finite rules nothing out. NaN is the greatest float. */
    private static Expr finiteOr(double open, Expr edge) {
        return Expr.when(Expr.call("abs", edge).ge(Double.POSITIVE_INFINITY), open)
                .otherwise(edge);
    }
}

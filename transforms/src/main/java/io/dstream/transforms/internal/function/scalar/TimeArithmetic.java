package io.dstream.transforms.internal.function.scalar;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.scalar.time.AddMonthsKernel;
import io.dstream.transforms.internal.function.type.CastKernel;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.Operand;
import org.jspecify.annotations.Nullable;

/** Arithmetic with a time on one side or both. It brings the two to the finer unit, and computes on their ticks. */
final class TimeArithmetic {
    private TimeArithmetic() {}

    static BoundExpr bind(Operator operator, Operand left, Operand right) {
        BoundExpr byMonths = switch (operator) {
            case ADD ->
                left.isConstantText()
                        ? AddMonthsKernel.ofLiteral(right, 1, left)
                        : AddMonthsKernel.ofLiteral(left, 1, right);
            case SUBTRACT -> AddMonthsKernel.ofLiteral(left, -1, right);
            default -> null;
        };
        return byMonths != null ? byMonths : onTicks(operator, left, right);
    }

    private static BoundExpr onTicks(Operator operator, Operand left, Operand right) {
        Operand first = operator == Operator.SUBTRACT && left.isUntyped()
                ? left.typedAs(right.type())
                : readLiteral(operator, left, right);
        Operand second = readLiteral(operator, right, left);
        Type result = resultType(operator, first.type(), second.type());
        if (result == null) {
            String advice = TypeRules.needZone(first.type(), second.type())
                    ? TypeRules.NO_ZONE
                    : "Subtract two times, add a duration such as '5m' to one, or add whole days to a date. A duration"
                            + " can also take * or // with an integer, and / with a duration.";
            throw Operand.fault(
                    "Cannot compute " + first.describe() + " " + operator.symbol() + " " + second.describe() + ". "
                            + advice,
                    first,
                    second);
        }
        BoundExpr leftTicks = inCommonUnit(first.bound(), second.type());
        BoundExpr rightTicks = inCommonUnit(second.bound(), first.type());
        return operator == Operator.DIVIDE
                ? Arithmetic.floats(operator, ticksAsFloats(leftTicks), ticksAsFloats(rightTicks))
                : Arithmetic.integers(operator, result, leftTicks, rightTicks);
    }

    /** Reads text beside a time as a duration or, failing that, as a time like it; and a null as an amount. */
    private static Operand readLiteral(Operator operator, Operand operand, Operand time) {
        if (operand.isUntyped()) {
            return operand.typedAs(
                    operator == Operator.MULTIPLY || TypeRules.isDate(time.type()) ? Type.INT64 : Type.DURATION);
        }
        if (!operand.isConstantText()) {
            return operand;
        }
        Operand duration = Coercion.asTime(operand, Type.DURATION);
        if (duration == null && operator == Operator.ADD && TypeRules.isMoment(time.type())) {
            throw Operand.fault(
                    "Cannot add " + operand.describe() + " to " + time.describe()
                            + ". Write a duration as '90s', '5m', '2h', '1d', '1w' or 'PT1H30M', or months as '3mo' or '1y'.",
                    time);
        }
        return duration != null ? duration : Coercion.beside(operand, time);
    }

    private static @Nullable Type resultType(Operator operator, Type left, Type right) {
        TickUnit unit = TypeRules.finerUnit(left, right);
        Type duration = Type.DURATION.withUnit(unit);
        boolean bothDurations = TypeRules.isDuration(left) && TypeRules.isDuration(right);
        boolean scalesLeft = TypeRules.isDuration(left) && right.isInteger();
        return switch (operator) {
            case ADD -> left.isInteger() || TypeRules.isDuration(left) ? moved(right, left) : moved(left, right);
            case SUBTRACT -> {
                if (!TypeRules.areComparable(left, right)) {
                    yield moved(left, right);
                }
                yield TypeRules.isDate(left) && TypeRules.isDate(right) ? Type.INT64 : duration;
            }
            case MULTIPLY -> scalesLeft || (left.isInteger() && TypeRules.isDuration(right)) ? duration : null;
            case DIVIDE -> bothDurations ? Type.FLOAT64 : null;
            case FLOOR_DIVIDE -> bothDurations ? Type.INT64 : scalesLeft ? duration : null;
            default -> bothDurations ? duration : null;
        };
    }

    /** Returns the type of a time that is moved by an amount, if it can be. */
    private static @Nullable Type moved(Type time, Type amount) {
        if (TypeRules.isDate(time) && amount.isInteger()) {
            return Type.DATE;
        }
        return TypeRules.isTime(time) && TypeRules.isDuration(amount)
                ? TypeRules.withClock(time).withUnit(TypeRules.finerUnit(time, amount))
                : null;
    }

    private static BoundExpr inCommonUnit(BoundExpr bound, Type other) {
        Type type = bound.type();
        return TypeRules.isTime(type) && other.hasUnit()
                ? Casts.exact(bound, TypeRules.withClock(type).withUnit(TypeRules.finerUnit(type, other)))
                : bound;
    }

    private static BoundExpr ticksAsFloats(BoundExpr duration) {
        return CallExpr.of(Type.FLOAT64, new CastKernel(Type.INT64, Type.FLOAT64, CastKernel.Mode.CAST), duration);
    }
}

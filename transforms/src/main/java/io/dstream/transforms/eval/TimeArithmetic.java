package io.dstream.transforms.eval;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.expr.Operator;
import org.jspecify.annotations.Nullable;

/** Arithmetic with a time on one side or both. It brings the two to the finer unit, and computes on their ticks. */
final class TimeArithmetic {
    private TimeArithmetic() {}

    static Term bind(Operator operator, Operand left, Operand right) {
        Operand first = operator == Operator.SUBTRACT && left.isUntyped()
                ? left.typedAs(right.type())
                : readLiteral(operator, left, right);
        Operand second = readLiteral(operator, right, left);
        Type result = resultType(operator, first.type(), second.type());
        if (result == null) {
            String advice = Types.needZone(first.type(), second.type())
                    ? Types.NO_ZONE
                    : "Subtract two times, add a duration such as '5m' to one, or add whole days to a date. A duration"
                            + " can also take * or // with an integer, and / with a duration.";
            throw Operand.fault(
                    "Cannot compute " + first.describe() + " " + operator.symbol() + " " + second.describe() + ". "
                            + advice,
                    first,
                    second);
        }
        Term leftTicks = inCommonUnit(first.term(), second.type());
        Term rightTicks = inCommonUnit(second.term(), first.type());
        return operator == Operator.DIVIDE
                ? Arithmetic.floats(operator, ticksAsFloats(leftTicks), ticksAsFloats(rightTicks))
                : Arithmetic.integers(operator, result, leftTicks, rightTicks);
    }

    /** Reads text beside a time as a duration or, failing that, as a time like it; and a null as an amount. */
    private static Operand readLiteral(Operator operator, Operand operand, Operand time) {
        if (operand.isUntyped()) {
            return operand.typedAs(
                    operator == Operator.MULTIPLY || Types.isDate(time.type()) ? Type.INT64 : Type.DURATION);
        }
        if (!operand.isConstantText()) {
            return operand;
        }
        Operand duration = Coercion.asTime(operand, Type.DURATION);
        if (duration == null && operator == Operator.ADD && Types.isMoment(time.type())) {
            throw Operand.fault(
                    "Cannot add " + operand.describe() + " to " + time.describe()
                            + ". Write a duration as '90s', '5m', '2h', '1d', '1w' or 'PT1H30M'.",
                    time);
        }
        return duration != null ? duration : Coercion.beside(operand, time);
    }

    private static @Nullable Type resultType(Operator operator, Type left, Type right) {
        TickUnit unit = Types.finerUnit(left, right);
        Type duration = Type.DURATION.withUnit(unit);
        boolean bothDurations = Types.isDuration(left) && Types.isDuration(right);
        boolean scalesLeft = Types.isDuration(left) && right.isInteger();
        return switch (operator) {
            case ADD -> left.isInteger() || Types.isDuration(left) ? moved(right, left) : moved(left, right);
            case SUBTRACT -> {
                if (!Types.areComparable(left, right)) {
                    yield moved(left, right);
                }
                yield Types.isDate(left) && Types.isDate(right) ? Type.INT64 : duration;
            }
            case MULTIPLY -> scalesLeft || (left.isInteger() && Types.isDuration(right)) ? duration : null;
            case DIVIDE -> bothDurations ? Type.FLOAT64 : null;
            case FLOOR_DIVIDE -> bothDurations ? Type.INT64 : scalesLeft ? duration : null;
            default -> bothDurations ? duration : null;
        };
    }

    /** Returns the type of a time that is moved by an amount, if it can be. */
    private static @Nullable Type moved(Type time, Type amount) {
        if (Types.isDate(time) && amount.isInteger()) {
            return Type.DATE;
        }
        return Types.isTime(time) && Types.isDuration(amount)
                ? Types.withClock(time).withUnit(Types.finerUnit(time, amount))
                : null;
    }

    private static Term inCommonUnit(Term term, Type other) {
        Type type = term.type();
        return Types.isTime(type) && other.hasUnit()
                ? Casts.exact(term, Types.withClock(type).withUnit(Types.finerUnit(type, other)))
                : term;
    }

    private static Term ticksAsFloats(Term duration) {
        return Application.of(Type.FLOAT64, new CastKernel(Type.INT64, Type.FLOAT64, CastKernel.Mode.CAST), duration);
    }
}

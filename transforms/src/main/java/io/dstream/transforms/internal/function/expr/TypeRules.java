package io.dstream.transforms.internal.function.expr;

import static io.dstream.internal.text.CalendarDay.SECONDS_PER_DAY;

import io.dstream.Field;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.List;
import java.util.stream.IntStream;

/** How types relate to each other. */
public final class TypeRules {
    public static final String NO_ZONE =
            "An instant is a point on the world's timeline, and has no date or clock reading without a time zone."
                    + " Convert with to_local(instant, 'Europe/Paris') or at_zone(timestamp, 'UTC').";

    private TypeRules() {}

    public static boolean isText(Type type) {
        return type.kind() == Type.Kind.STRING;
    }

    public static boolean isBinary(Type type) {
        return type.kind() == Type.Kind.BINARY;
    }

    public static boolean isList(Type type) {
        return type.kind() == Type.Kind.LIST;
    }

    /** Tells whether a type is an integer, a float or a decimal. */
    public static boolean isNumeric(Type type) {
        return type.isNumber() || type.isDecimal();
    }

    public static boolean isUint64(Type type) {
        return type.kind() == Type.Kind.UINT64;
    }

    public static boolean isDate(Type type) {
        return type.kind() == Type.Kind.DATE;
    }

    public static boolean isTimeOfDay(Type type) {
        return type.kind() == Type.Kind.TIME;
    }

    public static boolean isInstant(Type type) {
        return type.kind() == Type.Kind.INSTANT;
    }

    public static boolean isDuration(Type type) {
        return type.kind() == Type.Kind.DURATION;
    }

    /** Tells whether a type is a date, a time of day, a timestamp, an instant or a duration. */
    public static boolean isTime(Type type) {
        return type.hasUnit() || isDate(type);
    }

    /** Tells whether a type is a date, a timestamp or an instant. */
    public static boolean isMoment(Type type) {
        return isTime(type) && !isDuration(type) && !isTimeOfDay(type);
    }

    /** Tells whether a type is a number or a time. */
    public static boolean isQuantity(Type type) {
        return isNumeric(type) || isTime(type);
    }

    /** Tells whether two types measure the same thing, as any two numbers do, or a date and a timestamp. */
    public static boolean areComparable(Type left, Type right) {
        if (left.isNested() && left.kind() == right.kind()) {
            return isList(left)
                    ? areComparable(left.element(), right.element())
                    : areComparable(left.fields(), right.fields());
        }
        return (isNumeric(left) && isNumeric(right))
                || withClock(left).kind() == withClock(right).kind();
    }

    private static boolean areComparable(List<Field> left, List<Field> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(field ->
                                left.get(field).name().equals(right.get(field).name())
                                        && areComparable(
                                                left.get(field).type(),
                                                right.get(field).type()));
    }

    /** Tells whether, of two plain types that compare, equal values are stored as the same. */
    public static boolean areStoredAlike(Type left, Type right) {
        return left.isFloat() == right.isFloat()
                && left.isHeldAsBytes() == right.isHeldAsBytes()
                && isUint64(left) == isUint64(right)
                && isDate(left) == isDate(right)
                && left.scale() == right.scale()
                && left.unit() == right.unit();
    }

    /** Tells whether one type is an instant and the other a date or a timestamp. */
    public static boolean needZone(Type left, Type right) {
        return isMoment(left) && isMoment(right) && !areComparable(left, right);
    }

    /** Returns timestamp for date, and any other type as it is. */
    public static Type withClock(Type type) {
        return isDate(type) ? Type.TIMESTAMP : type;
    }

    /** Returns the type of a sum of any number of values. */
    public static Type ofSum(Type type) {
        if (type.isDecimal()) {
            return Type.decimal(Type.MAX_PRECISION, type.scale());
        }
        return type.isFloat() ? Type.FLOAT64 : isUint64(type) || type.hasUnit() ? type : Type.INT64;
    }

    /** Returns how many steps of a time type make a day. */
    public static long ticksPerDay(Type type) {
        return isDate(type) ? 1 : SECONDS_PER_DAY * type.unit().perSecond();
    }

    public static TickUnit finerUnit(Type left, Type right) {
        return left.unit() == TickUnit.NANOS ? TickUnit.NANOS : right.unit();
    }
}

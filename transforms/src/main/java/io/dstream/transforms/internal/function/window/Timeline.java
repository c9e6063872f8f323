package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.Field;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Measures distances along a column of times or numbers, whose values it reads as points, by {@link Ordinals}. */
public final class Timeline {
    private static final BigDecimal FARTHEST = new BigDecimal(Long.toUnsignedString(-1));

    private final boolean isNarrow;
    private final boolean isFloat;

    private final double reach;

    /** The whole steps of the column in the reach, as an unsigned number. */
    private final long steps;

    /** The most steps that are less than the reach. */
    private final long stepsInSpan;

    /** Fits a reach to a column, which may have no values, or throws. With no reach, all points are within it. */
    public Timeline(Field field, @Nullable Distance limit) {
        Type type = field.type();
        if (!Inference.isUntyped(field)) {
            check(field, limit);
        }
        this.isNarrow = type.kind() == Type.Kind.FLOAT32;
        this.isFloat = type.isFloat();
        this.reach = limit == null ? Double.POSITIVE_INFINITY : limit.length().doubleValue();
        BigDecimal exact = limit == null ? FARTHEST : inSteps(limit.length(), type);
        this.steps =
                exact.compareTo(BigDecimal.ONE) < 0 ? 0 : exact.min(FARTHEST).longValue();
        this.stepsInSpan = exact.compareTo(new BigDecimal(Long.toUnsignedString(steps))) == 0 ? steps - 1 : steps;
    }

    /** Returns the line of the row numbers in a group. */
    public static Timeline ofRows(@Nullable Distance limit) {
        return new Timeline(new Field("row", Type.INT64), limit);
    }

    private static void check(Field field, @Nullable Distance limit) {
        Type type = field.type();
        boolean isTime = TypeRules.isTime(type);
        String column = Messages.quote(field.name()) + " is " + type.withArticle();
        if (!isTime && !type.isNumber() && !(type.isDecimal() && !type.isHeldAsBytes())) {
            throw new TypeException("Distances need times or numbers, but " + column + ". Convert it first.", field);
        }
        if (limit != null && limit.isDuration() != isTime && limit.length().signum() != 0) {
            throw new TypeException(
                    column + ", so a distance along it must be "
                            + (isTime ? "a duration. Give it a unit, as in 30s or 5m." : "a number, without a unit."),
                    field);
        }
    }

    private static BigDecimal inSteps(BigDecimal length, Type type) {
        if (type.kind() == Type.Kind.DATE) {
            return length.divide(BigDecimal.valueOf(Duration.ofDays(1).toSeconds()), MathContext.DECIMAL128);
        }
        return type.hasUnit()
                ? length.multiply(BigDecimal.valueOf(type.unit().perSecond()))
                : length.scaleByPowerOfTen(type.scale());
    }

    /** Tells whether a row is null or NaN, and so is at no point. */
    public static boolean isMissing(Column values, int row) {
        return values.isNull(row) || (values instanceof DoubleColumn floats && Double.isNaN(floats.raw(row)));
    }

    /** Tells whether one point and a later one are further apart than the reach. */
    public boolean isBeyondReach(long from, long to) {
        return isFloat ? compareFloats(from, to) > 0 : isAbove(to - from, steps);
    }

    /** Tells whether a point is outside the span that ends at a later one. A span is open at its far end. */
    boolean isOutOfSpan(long from, long to) {
        return isFloat ? from != to && compareFloats(from, to) >= 0 : isAbove(to - from, stepsInSpan);
    }

    /** Compares unsigned numbers with one branch, where the library's method takes two. */
    private static boolean isAbove(long one, long other) {
        return one + Long.MIN_VALUE > other + Long.MIN_VALUE;
    }

    /** Tells whether two rows have times, and those are no further apart than the reach. */
    public boolean areWithinReach(Column times, int row, Column others, int otherRow) {
        return !isMissing(times, row)
                && !isMissing(others, otherRow)
                && areWithinReach(Ordinals.of(times, row), Ordinals.of(others, otherRow));
    }

    /** Tells whether two points, in either order, are no further apart than the reach. */
    public boolean areWithinReach(long one, long other) {
        return !isBeyondReach(Math.min(one, other), Math.max(one, other));
    }

    /** Tells whether a point is nearer to a later one than to an earlier one. */
    public boolean isNearerToLater(long earlier, long point, long later) {
        return isFloat ? distance(point, later) < distance(earlier, point) : isAbove(point - earlier, later - point);
    }

    /** Returns the distance from one point to a later one, in steps of the column. */
    public double distance(long from, long to) {
        if (isFloat) {
            return from == to ? 0 : Doubles.ofOrderKey(to) - Doubles.ofOrderKey(from);
        }
        return Doubles.nearest(to - from, true);
    }

    /** Forgives what rounding to floats adds or takes, since from 0.3 to 0.4 is meant to be just 0.1. */
    private int compareFloats(long from, long to) {
        double distance = distance(from, to);
        double magnitude = Math.max(Math.abs(Doubles.ofOrderKey(from)), Math.abs(Doubles.ofOrderKey(to)));
        double spacing = isNarrow ? Math.ulp((float) magnitude) : Math.ulp(magnitude);
        double slack = Double.isFinite(reach) ? Math.min(spacing + Math.ulp(reach), reach / 2) : 0;
        return Math.abs(distance - reach) <= slack ? 0 : Double.compare(distance, reach);
    }
}

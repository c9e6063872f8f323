package io.dstream.sinks.chart.internal.axis;

import io.dstream.Field;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** One side of a chart: its range, and the places on it that are labelled. */
public record Axis(String title, AxisRange range, List<Tick> ticks, boolean hasCategories) {
    private static final int MOST_TICKS = 10;
    private static final double MARGIN = 0.03;

    /** A labelled place. The second line is often empty. */
    public record Tick(double value, String label, String secondLine) {
        Tick(double value, String label) {
            this(value, label, "");
        }
    }

    /** Returns an axis with a little room around some positions, which may be the logarithms of values. */
    public static Axis around(Field field, AxisRange values, boolean isLog) {
        AxisRange range = values.divisible(Math.max(1, grain(field.type())));
        range = range.widened(range.part(MARGIN), range.part(MARGIN));
        return isLog ? logarithmic(field, range) : of(field, range);
    }

    public static Axis logarithmic(Field field, AxisRange logarithms) {
        String unit = field.type().hasUnit() ? " (seconds, log scale)" : " (log scale)";
        return new Axis(field.name() + unit, logarithms, LogTicks.over(logarithms, MOST_TICKS), false);
    }

    /** Returns an axis that starts at zero, or passes it. */
    public static Axis fromZero(Field field, AxisRange values) {
        AxisRange range = values.union(AxisRange.ZERO).divisible(1);
        double margin = range.part(MARGIN);
        return of(field, range.widened(range.min() < 0 ? margin : 0, range.max() > 0 ? margin : 0));
    }

    /** Returns an axis for bars at places from 0 to the last. */
    static Axis ofCategories(String title, List<Tick> ticks, double last) {
        return new Axis(title, new AxisRange(-0.6, last + 0.6), ticks, true);
    }

    public Axis titled(String text) {
        return new Axis(text, range, ticks, hasCategories);
    }

    /** Returns this axis with every position negated. */
    public Axis reversed() {
        List<Tick> negated =
                ticks.stream().map(tick -> new Tick(-tick.value, tick.label)).toList();
        return new Axis(title, new AxisRange(-range.max(), -range.min()), negated, hasCategories);
    }

    private static Axis of(Field field, AxisRange range) {
        Type type = field.type();
        double least = Math.max(range.part(1.0 / MOST_TICKS), grain(type));
        String unit = switch (type.kind()) {
            case INSTANT -> " (UTC)";
            case DURATION -> " (seconds)";
            default -> "";
        };
        BigDecimal step = round(least);
        List<Tick> ticks = TimeTicks.suit(type)
                ? TimeTicks.over(type, range, least)
                : multiples(range, step).stream()
                        .map(value -> new Tick(value.doubleValue(), AxisLabels.number(value, step)))
                        .toList();
        return new Axis(field.name() + unit, range, ticks, false);
    }

    /** Returns the multiples of a step that are in a range. */
    public static List<BigDecimal> multiples(AxisRange range, BigDecimal step) {
        List<BigDecimal> multiples = new ArrayList<>();
        BigDecimal first = BigDecimal.valueOf(range.min()).divide(step, 0, RoundingMode.CEILING);
        for (BigDecimal value = first.multiply(step); value.doubleValue() <= range.max(); value = value.add(step)) {
            multiples.add(value);
        }
        return multiples;
    }

    /** Returns the least distance between two values of a type that a chart should tell apart. */
    public static double grain(Type type) {
        return type.equals(Type.DATE) ? TimeTicks.DAY : type.isInteger() || type.equals(Type.BOOL) ? 1 : 0;
    }

    /** Returns the first of 1, 2 and 5 times a power of ten that is at least a positive number. */
    public static BigDecimal round(double least) {
        BigDecimal number = BigDecimal.valueOf(least);
        int exponent = number.precision() - number.scale() - 1;
        double leading = number.scaleByPowerOfTen(-exponent).doubleValue();
        int factor = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
        return BigDecimal.valueOf(factor, -exponent).stripTrailingZeros();
    }
}

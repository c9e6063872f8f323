package io.dstream.sinks.chart.internal.axis;

/** The least and the greatest of some finite numbers. It computes with halves, so that no difference overflows. */
public record AxisRange(double min, double max) {
    public static final AxisRange EMPTY = new AxisRange(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    public static final AxisRange ZERO = new AxisRange(0, 0);

    /** A narrower range, relative to its ends, has too few doubles in it to divide. */
    private static final double NARROWEST = 1e-13;

    /** Returns the range of the first values of an array, leaving out NaN. */
    public static AxisRange of(double[] values, int count) {
        double min = EMPTY.min;
        double max = EMPTY.max;
        for (int index = 0; index < count; index++) {
            double value = values[index];
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
        return new AxisRange(min, max);
    }

    public boolean isEmpty() {
        return min > max;
    }

    public AxisRange union(AxisRange other) {
        return new AxisRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** Returns a share of the width. */
    public double part(double share) {
        return finite((max / 2 - min / 2) * (2 * share));
    }

    /** Returns where a value lies: 0 at the start and 1 at the end. */
    public double place(double value) {
        return (value / 2 - min / 2) / (max / 2 - min / 2);
    }

    public AxisRange widened(double below, double above) {
        return new AxisRange(finite(min - below), finite(max + above));
    }

    public static double finite(double value) {
        return Math.max(-Double.MAX_VALUE, Math.min(value, Double.MAX_VALUE));
    }

    /** Returns this range if it can be divided, and else one that reaches so far around it. */
    public AxisRange divisible(double reach) {
        double least = Math.max(Math.max(-min, max) * NARROWEST, Double.MIN_NORMAL / NARROWEST);
        double margin = min == max ? Math.max(reach, least) : least;
        return part(1) < least ? widened(margin, margin) : this;
    }
}

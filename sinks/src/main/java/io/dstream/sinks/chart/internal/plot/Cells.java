package io.dstream.sinks.chart.internal.plot;

import io.dstream.sinks.chart.internal.axis.AxisRange;

/**
 * One side of a grid. The cells are a power of two wide and start at its multiples. So as the range grows, each new
 * cell is made of whole old ones, and thinning again and again keeps what thinning once at the end would.
 */
record Cells(double perUnit, double first, int size) {
    static final Cells ONE = new Cells(0, 0, 1);

    /** Returns the finest cells of which at most so many cover a range. */
    static Cells over(AxisRange range, int limit) {
        int widest = Math.getExponent(Math.max(-range.min(), range.max()));
        double perUnit = Math.scalb(1.0, Math.min(52 - widest, Double.MAX_EXPONENT));
        while (Math.floor(range.max() * perUnit) - Math.floor(range.min() * perUnit) >= limit) {
            perUnit /= 2;
        }
        return new Cells(perUnit, Math.floor(range.min() * perUnit), limit);
    }

    int of(double value) {
        return (int) (Math.floor(value * perUnit) - first);
    }
}

package io.dstream.sinks.chart.internal.plot;

import io.dstream.Type;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisLabels;
import io.dstream.sinks.chart.internal.axis.AxisRange;
import io.dstream.sinks.chart.internal.axis.TimeTicks;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/** Intervals of one width. Each holds its start, and the last its end too. Edges are decimal, so 0.3 starts a bin. */
final class HistogramBins {
    static final int AUTOMATIC = 0;

    private static final int FEWEST = 10;
    private static final int MOST = 80;

    private final String width;
    private final double[] edges;
    private final double perUnit;

    private HistogramBins(Type type, BigDecimal start, BigDecimal width, int count) {
        this.width = TimeTicks.suit(type) || type.hasUnit() ? AxisLabels.seconds(width) : AxisLabels.rounded(width);
        this.perUnit = 1 / width.doubleValue();
        this.edges = new double[count + 1];
        Arrays.setAll(
                edges,
                index -> AxisRange.finite(
                        start.add(width.multiply(BigDecimal.valueOf(index))).doubleValue()));
    }

    /** Returns so many bins from the start of a range to its end. */
    static HistogramBins equal(Type type, AxisRange values, int count) {
        AxisRange range = values.divisible(0.5);
        BigDecimal start = BigDecimal.valueOf(range.min());
        BigDecimal span = BigDecimal.valueOf(range.max()).subtract(start);
        return new HistogramBins(type, start, span.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128), count);
    }

    /** Returns bins of a round width, no finer than the type. Their number grows with the cube root of the rows. */
    static HistogramBins round(Type type, AxisRange values, long rows) {
        double wanted = Math.max(FEWEST, Math.min(4 * Math.cbrt((double) rows), MOST));
        double least = Math.max(values.divisible(0.5).part(1 / wanted), Axis.grain(type));
        BigDecimal width = TimeTicks.suit(type) || type.hasUnit() ? TimeTicks.roundSeconds(least) : Axis.round(least);
        BigDecimal first = BigDecimal.valueOf(values.min()).divide(width, 0, RoundingMode.FLOOR);
        BigDecimal last = BigDecimal.valueOf(values.max()).divide(width, 0, RoundingMode.FLOOR);
        // A bin that can hold only one value is centred on it.
        BigDecimal shift = BigDecimal.valueOf(width.doubleValue() == Axis.grain(type) ? 0.5 : 0);
        return new HistogramBins(
                type,
                first.subtract(shift).multiply(width),
                width,
                last.subtract(first).intValue() + 1);
    }

    int size() {
        return edges.length - 1;
    }

    String width() {
        return width;
    }

    /** Returns the ratio of a bin's ends, if they are logarithms. */
    String factor() {
        return AxisLabels.rounded(BigDecimal.valueOf(AxisRange.finite(Math.pow(10, 1 / perUnit))));
    }

    double start(int bin) {
        return edges[bin];
    }

    /** Returns the bin of a value in the range. */
    int of(double value) {
        int bin = Math.max(0, Math.min((int) ((value - edges[0]) * perUnit), size() - 1));
        while (bin > 0 && value < edges[bin]) {
            bin--;
        }
        while (bin < size() - 1 && value >= edges[bin + 1]) {
            bin++;
        }
        return bin;
    }
}

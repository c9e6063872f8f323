package io.dstream.sinks.chart.internal.plot;

import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisLabels;
import io.dstream.sinks.chart.internal.plot.Figure.Legend;
import io.dstream.sinks.chart.internal.plot.Figure.Swatch;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;

/** Classes of counts, each a round factor above the last, and how dark each is drawn. */
record Shades(long factor, int size) {
    private static final int MOST = 7;
    private static final double LIGHTEST = -0.62;
    private static final double DARKEST = 0.55;

    static Shades upTo(long count) {
        long factor = Axis.round(Math.max(2, Math.pow(count + 1.0, 1.0 / MOST))).longValue();
        return new Shades(factor, new Shades(factor, 0).of(count) + 1);
    }

    /** Returns the class of a positive count. */
    int of(long count) {
        int shade = 0;
        for (long rest = count; rest >= factor; rest /= factor) {
            shade++;
        }
        return shade;
    }

    Color color(Color base, int shade) {
        return size == 1 ? base : Colors.shade(base, LIGHTEST + (DARKEST - LIGHTEST) * shade / (size - 1));
    }

    Legend legend(Color base) {
        List<Swatch> swatches = new ArrayList<>();
        long least = 1;
        for (int shade = 0; shade < size; shade++, least *= factor) {
            long most = least * factor - 1;
            String range = AxisLabels.count(least) + (most == least ? "" : " to " + AxisLabels.count(most));
            swatches.add(new Swatch(range, color(base, shade)));
        }
        return new Legend("rows in a dot", swatches);
    }
}

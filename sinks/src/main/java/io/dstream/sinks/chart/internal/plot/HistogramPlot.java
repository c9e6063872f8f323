package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.AxisLabels;
import io.dstream.sinks.chart.internal.axis.AxisRange;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.sinks.chart.internal.plot.SeriesKeys.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the range of a column in one pass, and counts its values exactly in a second. Colours are stacked. */
final class HistogramPlot implements Plot {
    private static final Field ROWS = new Field("rows", Type.INT64);

    /** Where bars start on a log axis: below 1, so that one row shows. */
    private static final double LOG_BASELINE = Math.log10(0.6);

    private final ChartSpec spec;
    private final SeriesKeys keys;
    private final AxisColumn x;

    HistogramPlot(Schema schema, ChartSpec spec, SeriesKeys keys) {
        String advice = "A histogram needs numbers or times. To count its values, plot bars.";
        this.spec = spec;
        this.keys = keys;
        this.x = new AxisColumn(schema, spec.requiredX(), spec.isLogX, advice);
    }

    @Override
    public Figure read(Dstream rows, Run run) {
        AxisRange range = AxisRange.EMPTY;
        long size = 0;
        while (rows.next()) {
            range = range.union(AxisRange.of(x.read(rows.chunk()), rows.chunk().size()));
            size += rows.chunk().size();
        }
        x.reportLeftOut(run);
        if (range.isEmpty()) {
            throw Plot.nothingToDraw();
        }
        Type type = spec.isLogX ? Type.FLOAT64 : x.field().type();
        HistogramBins bins = spec.bins == HistogramBins.AUTOMATIC
                ? HistogramBins.round(type, range, size)
                : HistogramBins.equal(type, range, spec.bins);
        long[][] counts = new long[SeriesKeys.LIMIT][bins.size()];
        long counted = 0;
        rows.reset();
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            counted += count(x.read(chunk), keys.read(chunk), chunk.size(), bins, counts);
        }
        return figure(bins, counts, counted);
    }

    private static int count(double[] values, int[] series, int size, HistogramBins bins, long[][] counts) {
        int counted = 0;
        for (int row = 0; row < size; row++) {
            if (!Double.isNaN(values[row])) {
                counts[series[row]][bins.of(values[row])]++;
                counted++;
            }
        }
        return counted;
    }

    private Figure figure(HistogramBins bins, long[][] counts, long rows) {
        double tallest = 0;
        for (int panel = 0; panel < keys.panels(); panel++) {
            double[] heights = new double[bins.size()];
            SeriesKeys.inPanel(panel).forEach(number -> stack(counts[number], bins, heights));
            tallest = Math.max(tallest, AxisRange.of(heights, heights.length).max());
        }
        String width = spec.isLogX
                ? "; each bin ends at " + bins.factor() + " times its start"
                : "; bin width " + bins.width();
        Axis heights = spec.isLogY
                ? Axis.logarithmic(ROWS, new AxisRange(LOG_BASELINE, Math.max(1, Math.log10(1.2 * tallest))))
                : Axis.fromZero(ROWS, new AxisRange(0, tallest));
        return keys.figure(
                "distribution of " + x.field().name(),
                AxisLabels.rows(rows, 1) + width + (spec.color != null ? "; colours are stacked" : ""),
                spec.titledX(
                        Axis.around(x.field(), new AxisRange(bins.start(0), bins.start(bins.size())), spec.isLogX)),
                spec.titledY(heights),
                number -> Arrays.stream(counts[number]).anyMatch(count -> count > 0),
                inPanel -> layers(inPanel, bins, counts));
    }

    private List<Layer> layers(List<Series> inPanel, HistogramBins bins, long[][] counts) {
        double[] heights = new double[bins.size()];
        List<Layer> layers = new ArrayList<>();
        for (Series series : inPanel) {
            layers.add(new Layer(Mark.BOX, series.color(), 0, stack(counts[series.number()], bins, heights)));
        }
        return layers;
    }

    /** Returns boxes that stand on some heights, and raises those. */
    private Points stack(long[] counts, HistogramBins bins, double[] heights) {
        Points corners = new Points();
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                corners.add(bins.start(bin), spec.isLogY ? LOG_BASELINE : heights[bin]);
                heights[bin] += (double) counts[bin];
                corners.add(bins.start(bin + 1), spec.isLogY ? Math.log10(heights[bin]) : heights[bin]);
            }
        }
        return corners;
    }
}

package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.sinks.chart.internal.plot.Figure.Series;
import java.util.List;

/** Finds the range of a column in one pass, and counts its values exactly in a second. Colours are stacked. */
public final class HistogramPlot implements Plot {
    private final AxisColumn x;
    private final int wantedBins;
    private final SeriesColors colors;

    public HistogramPlot(Schema schema, String x, int wantedBins, SeriesColors colors) {
        this.x = new AxisColumn(schema, x, "A histogram needs numbers or times. To count its values, plot bars.");
        this.wantedBins = wantedBins;
        this.colors = colors;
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
        Type type = x.field().type();
        HistogramBins bins = wantedBins == HistogramBins.AUTOMATIC
                ? HistogramBins.round(type, range, size)
                : HistogramBins.equal(type, range, wantedBins);
        long[][] counts = new long[SeriesColors.LIMIT][bins.size()];
        long counted = 0;
        rows.reset();
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            counted += count(x.read(chunk), colors.read(chunk), chunk.size(), bins, counts);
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
        double[] heights = new double[bins.size()];
        List<Series> series = colors.series(number -> stack(counts[number], bins, heights));
        return new Figure(
                Mark.BOX,
                "distribution of " + x.field().name(),
                AxisLabels.rows(rows) + "; bin width " + bins.width()
                        + (series.size() > 1 ? "; colours are stacked" : ""),
                Axis.around(x.field(), new AxisRange(bins.start(0), bins.start(bins.size()))),
                Axis.fromZero(new Field("rows", Type.INT64), AxisRange.of(heights, heights.length)),
                colors.legend(),
                series);
    }

    private static Points stack(long[] counts, HistogramBins bins, double[] heights) {
        Points corners = new Points();
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                corners.add(bins.start(bin), heights[bin]);
                heights[bin] += (double) counts[bin];
                corners.add(bins.start(bin + 1), heights[bin]);
            }
        }
        return corners;
    }
}

package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A line or a scatter plot. It holds rows as they come, and thins a series whenever it has gained a batch. */
public final class PointPlot implements Plot {
    /** Up to so many rows, all are drawn. */
    private static final int DRAWN_WHOLE = 10_000;

    /** A colour with no more rows is drawn whole, on top of the others. */
    private static final int RARE = DRAWN_WHOLE / SeriesColors.LIMIT;

    private static final int BATCH = 16_384;

    private final Mark mark;
    private final AxisColumn x;
    private final AxisColumn y;
    private final SeriesColors colors;
    private final Points[] series = new Points[SeriesColors.LIMIT];
    private final long[] counts = new long[SeriesColors.LIMIT];

    private PointPlot(Mark mark, AxisColumn x, AxisColumn y, SeriesColors colors) {
        this.mark = mark;
        this.x = x;
        this.y = y;
        this.colors = colors;
        Arrays.setAll(series, number -> new Points());
    }

    public static PointPlot line(Schema schema, String x, String y, SeriesColors colors) {
        String advice = "A line needs numbers or times: over categories it would show an order that they do not have."
                + " Plot bars, or convert the column.";
        return new PointPlot(Mark.LINE, new AxisColumn(schema, x, advice), new AxisColumn(schema, y, advice), colors);
    }

    public static PointPlot scatter(Schema schema, String x, String y, SeriesColors colors) {
        String advice = "A scatter plot needs numbers or times. Use the column for the colour, or convert it.";
        return new PointPlot(Mark.DOT, new AxisColumn(schema, x, advice), new AxisColumn(schema, y, advice), colors);
    }

    @Override
    public Figure read(Dstream rows, Run run) {
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            add(x.read(chunk), y.read(chunk), colors.read(chunk), chunk.size());
        }
        x.reportLeftOut(run);
        y.reportLeftOut(run);
        return figure();
    }

    private void add(double[] xs, double[] ys, int[] numbers, int size) {
        for (int row = 0; row < size; row++) {
            if (!Double.isNaN(xs[row]) && !Double.isNaN(ys[row])) {
                Points points = series[numbers[row]];
                points.add(xs[row], ys[row]);
                if (++counts[numbers[row]] % BATCH == 0) {
                    thin(List.of(points));
                }
            }
        }
    }

    private void thin(List<Points> some) {
        if (mark == Mark.LINE) {
            some.forEach(PointThinner::line);
        } else {
            PointThinner.dots(some);
        }
    }

    private Figure figure() {
        long rows = Arrays.stream(counts).sum();
        if (rows == 0) {
            throw Plot.nothingToDraw();
        }
        if (rows > DRAWN_WHOLE) {
            thin(IntStream.range(0, series.length)
                    .filter(number -> counts[number] > RARE)
                    .mapToObj(number -> series[number])
                    .toList());
        }
        boolean isThinned = Arrays.stream(series).mapToInt(Points::size).sum() < rows;
        return new Figure(
                mark,
                y.field().name() + " by " + x.field().name(),
                AxisLabels.rows(rows) + (isThinned ? ", thinned where they overlap; the extremes are kept" : ""),
                Axis.around(x.field(), AxisRange.over(List.of(series), Points::xRange)),
                Axis.around(y.field(), AxisRange.over(List.of(series), Points::yRange)),
                colors.legend(),
                colors.series(number -> mark == Mark.LINE ? series[number].sortedByX() : series[number]));
    }
}

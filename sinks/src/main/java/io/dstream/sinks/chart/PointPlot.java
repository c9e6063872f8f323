package io.dstream.sinks.chart;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.Figure.Mark;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A line or a scatter plot. It holds rows as they come, and thins a series whenever it has gained a batch. */
final class PointPlot implements Plot {
    /** Up to so many rows, all are drawn. */
    private static final int DRAWN_WHOLE = 10_000;

    /** A colour with no more rows is drawn whole, on top of the others. */
    private static final int RARE = DRAWN_WHOLE / Colors.LIMIT;

    private static final int BATCH = 16_384;

    private final Mark mark;
    private final Quantity x;
    private final Quantity y;
    private final Colors colors;
    private final Points[] series = new Points[Colors.LIMIT];
    private final long[] counts = new long[Colors.LIMIT];

    private PointPlot(Mark mark, Quantity x, Quantity y, Colors colors) {
        this.mark = mark;
        this.x = x;
        this.y = y;
        this.colors = colors;
        Arrays.setAll(series, number -> new Points());
    }

    static PointPlot line(Schema schema, String x, String y, Colors colors) {
        String advice = "A line needs numbers or times: over categories it would show an order that they do not have."
                + " Plot bars, or convert the column.";
        return new PointPlot(Mark.LINE, new Quantity(schema, x, advice), new Quantity(schema, y, advice), colors);
    }

    static PointPlot scatter(Schema schema, String x, String y, Colors colors) {
        String advice = "A scatter plot needs numbers or times. Use the column for the colour, or convert it.";
        return new PointPlot(Mark.DOT, new Quantity(schema, x, advice), new Quantity(schema, y, advice), colors);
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
            some.forEach(Thinning::line);
        } else {
            Thinning.dots(some);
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
                Labels.rows(rows) + (isThinned ? ", thinned where they overlap; the extremes are kept" : ""),
                Axis.around(x.field(), Range.over(List.of(series), Points::xRange)),
                Axis.around(y.field(), Range.over(List.of(series), Points::yRange)),
                colors.legend(),
                colors.series(number -> mark == Mark.LINE ? series[number].sortedByX() : series[number]));
    }
}

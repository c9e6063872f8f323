package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.plot.ChartSpec.Kind;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.sinks.chart.internal.plot.SeriesKeys.Series;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines or steps, perhaps within a band. A row that has an x but no y breaks its line. */
final class LinePlot extends PointPlot {
    private static final String ADVICE =
            "A line needs numbers or times: over categories it would show an order that they do not have."
                    + " Plot bars, or convert the column.";

    private static final int BATCH = 4096;
    private static final int BAND_OPACITY = 56;

    private final boolean isStepped;
    private final @Nullable SurvivalCurves curves;
    private final List<AxisColumn> bounds;
    private final Points[] lowers = emptySeries();
    private final Points[] uppers = emptySeries();

    LinePlot(Schema schema, ChartSpec spec, SeriesKeys keys) {
        super(schema, spec, keys, BATCH, ADVICE);
        isStepped = spec.kind == Kind.STEP || SurvivalCurves.areDrawnBy(spec, schema);
        curves = SurvivalCurves.canStartAtOne(spec, schema) ? new SurvivalCurves(schema) : null;
        List<String> names = Stream.concat(spec.band.stream(), spec.ys.stream()).toList();
        bounds = AxisColumn.sharingAxis(schema, names, spec.isLogY, ADVICE).subList(0, spec.band.size());
    }

    @Override
    public List<String> otherColumns() {
        return curves == null ? List.of() : SurvivalCurves.COLUMNS;
    }

    @Override
    void add(Chunk chunk, double[] xs, int[] numbers) {
        if (curves != null) {
            curves.findStarts(chunk, xs, numbers);
        }
        double[] lows = bounds.isEmpty() ? null : bounds.get(0).read(chunk);
        double[] highs = bounds.isEmpty() ? null : bounds.get(1).read(chunk);
        for (int index = 0; index < ys.size(); index++) {
            double[] values = ys.get(index).read(chunk);
            for (int row = 0; row < chunk.size(); row++) {
                if (!Double.isNaN(xs[row])) {
                    int number = numbers[row] + index;
                    series[number].add(xs[row], values[row]);
                    counts[number] += Double.isNaN(values[row]) ? 0 : 1;
                    if (lows != null && highs != null) {
                        addBounds(number, xs[row], lows[row], highs[row]);
                    }
                    gained(number);
                }
            }
        }
    }

    /** Both edges get the same gaps, so that their pieces pair off. */
    private void addBounds(int number, double at, double low, double high) {
        lowers[number].add(at, Double.isNaN(high) ? high : low);
        uppers[number].add(at, Double.isNaN(low) ? low : high);
    }

    @Override
    List<Points> parts(int number) {
        return bounds.isEmpty() ? List.of(series[number]) : List.of(series[number], lowers[number], uppers[number]);
    }

    @Override
    void thin(Points points) {
        PointThinner.line(points, keys.panels());
    }

    @Override
    Figure figure(Run run) {
        bounds.forEach(bound -> bound.reportLeftOut(run));
        long held = Arrays.stream(series)
                .mapToLong(line -> IntStream.range(0, line.size())
                        .filter(index -> !line.isGap(index))
                        .count())
                .sum();
        for (int number = 0; number < series.length; number++) {
            if (curves != null && curves.startsAtOne(number)) {
                series[number].addFirst(0, spec.isLogY ? 0 : 1);
            }
            parts(number).forEach(Points::sortByX);
        }
        String remark = (held < drawn() ? ", thinned where they overlap; the extremes are kept" : "")
                + (bounds.isEmpty() ? "" : "; the band is from " + String.join(" to ", spec.band));
        return figure(remark, inPanel -> layers(inPanel, held <= FEW_POINTS ? 2 : 1));
    }

    /** The bands lie below all lines, and the shortest lines on top. */
    private List<Layer> layers(List<Series> inPanel, int width) {
        Stream<Layer> bands = inPanel.stream()
                .filter(one -> !bounds.isEmpty())
                .map(one -> new Layer(
                        Mark.AREA,
                        Colors.translucent(one.color(), BAND_OPACITY),
                        0,
                        outline(shaped(lowers[one.number()]), shaped(uppers[one.number()]))));
        Stream<Layer> lines = inPanel.stream()
                .sorted(Comparator.comparingLong(one -> -counts[one.number()]))
                .map(one -> new Layer(Mark.LINE, one.color(), width, shaped(series[one.number()])));
        return Stream.concat(bands, lines).toList();
    }

    private Points shaped(Points points) {
        return isStepped ? points.asSteps() : points;
    }

    /** Goes along each piece of the upper edge, and back along that of the lower. */
    private static Points outline(Points lower, Points upper) {
        Points outline = new Points();
        for (int top = 0, bottom = 0; top < upper.size(); top++, bottom++) {
            for (; top < upper.size() && !upper.isGap(top); top++) {
                outline.add(upper.x(top), upper.y(top));
            }
            int start = bottom;
            while (bottom < lower.size() && !lower.isGap(bottom)) {
                bottom++;
            }
            for (int index = bottom - 1; index >= start; index--) {
                outline.add(lower.x(index), lower.y(index));
            }
            outline.add(Double.NaN, Double.NaN);
        }
        return outline;
    }
}

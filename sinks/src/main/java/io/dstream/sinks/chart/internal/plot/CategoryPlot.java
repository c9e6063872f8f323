package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.AxisColumn;
import io.dstream.sinks.chart.internal.axis.AxisLabels;
import io.dstream.sinks.chart.internal.axis.CategoryAxis;
import io.dstream.sinks.chart.internal.axis.ChartCategories;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.SeriesKeys.Series;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plot with a slot for each value of x and each series. The slots of a value stand side by side, around its label. */
abstract class CategoryPlot implements Plot {
    /** Each name needs a label. Numbers and dates can do with a few. */
    private static final int MAX_NAMES = 60;

    private static final int MAX_ORDERED = 400;
    private static final double FILL = 0.8;

    static final int SLOTS = MAX_ORDERED * SeriesKeys.LIMIT;

    final ChartSpec spec;
    final List<AxisColumn> ys;
    final long[] counts = new long[SLOTS];

    private final SeriesKeys keys;
    private final @Nullable ChartCategories x;
    private CategoryAxis categories = CategoryAxis.SINGLE;

    /** Takes what to advise if x has too many values. */
    CategoryPlot(Schema schema, ChartSpec spec, SeriesKeys keys, List<AxisColumn> ys, String advice, Run run) {
        this.spec = spec;
        this.keys = keys;
        this.ys = ys;
        // Names that lie down make each row of panels tall.
        int mostNames = spec.facet == null ? MAX_NAMES : MAX_NAMES / 2;
        String name = spec.x;
        this.x = name == null
                ? null
                : new ChartCategories(
                        schema,
                        name,
                        CategoryAxis.isText(schema.field(name).type()) ? mostNames : MAX_ORDERED,
                        advice,
                        run);
    }

    /** Takes a value for a slot, whose count includes it. */
    abstract void add(int slot, double value);

    abstract Figure figure();

    /** Returns the layers of a series, whose slots are so wide. */
    abstract List<Layer> layers(Color color, List<Slot> slots, double width);

    /** A slot that has rows, and where it starts on the axis of the categories. */
    record Slot(int number, double start) {}

    @Override
    public final Figure read(Dstream rows, Run run) {
        while (rows.next()) {
            Chunk chunk = rows.chunk();
            int[] values = x == null ? null : x.read(chunk);
            int[] series = keys.read(chunk);
            for (int index = 0; index < Math.max(1, ys.size()); index++) {
                add(values, series, index, ys.isEmpty() ? null : ys.get(index).read(chunk), chunk.size());
            }
        }
        ys.forEach(y -> y.reportLeftOut(run));
        if (Arrays.stream(counts).sum() == 0) {
            throw Plot.nothingToDraw();
        }
        categories = x == null ? categories : CategoryAxis.of(x, Figure.across(keys.panels()));
        return figure();
    }

    private void add(int @Nullable [] values, int[] series, int color, double @Nullable [] lengths, int size) {
        for (int row = 0; row < size; row++) {
            double length = lengths == null ? 1 : lengths[row];
            if (!Double.isNaN(length)) {
                int slot = slot(values == null ? 0 : values[row], series[row] + color);
                counts[slot]++;
                add(slot, length);
            }
        }
    }

    private static int slot(int category, int series) {
        return category * SeriesKeys.LIMIT + series;
    }

    final Figure figure(String subject, String remark, Axis lengths) {
        Axis names = spec.titledX(categories.axis());
        int mostAbreast = IntStream.range(0, SLOTS / SeriesKeys.COLORS)
                .map(group -> (int) SeriesKeys.inPanel(group)
                        .filter(slot -> counts[slot] > 0)
                        .count())
                .max()
                .orElseThrow();
        return keys.figure(
                subject + (x == null ? "" : " by " + x.field().name()),
                AxisLabels.rows(Arrays.stream(counts).sum(), ys.size()) + remark,
                categories.liesDown() ? spec.titledY(lengths) : names,
                categories.liesDown() ? names : spec.titledY(lengths),
                series -> inOrder().anyMatch(category -> counts[slot(category, series)] > 0),
                inPanel -> panelLayers(inPanel, FILL / mostAbreast));
    }

    private Stream<Integer> inOrder() {
        List<Double> places = categories.places();
        return IntStream.range(0, places.size()).boxed().sorted(Comparator.comparingDouble(places::get));
    }

    private List<Layer> panelLayers(List<Series> inPanel, double width) {
        List<Layer> layers = new ArrayList<>();
        for (Series series : inPanel) {
            List<Slot> slots = new ArrayList<>();
            for (int category : inOrder().toList()) {
                List<Series> abreast = inPanel.stream()
                        .filter(one -> counts[slot(category, one.number())] > 0)
                        .toList();
                if (abreast.contains(series)) {
                    double offset = (abreast.indexOf(series) - abreast.size() / 2.0) * width;
                    slots.add(new Slot(
                            slot(category, series.number()), categories.places().get(category) + offset));
                }
            }
            layers.addAll(layers(series.color(), slots, width));
        }
        return layers;
    }

    /** Adds a point, whichever way the chart lies. */
    final void mark(Points points, double place, double length) {
        points.add(categories.liesDown() ? length : place, categories.liesDown() ? -place : length);
    }
}

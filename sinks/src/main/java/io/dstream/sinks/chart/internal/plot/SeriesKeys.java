package io.dstream.sinks.chart.internal.plot;

import io.dstream.Chunk;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.ChartCategories;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Figure.Legend;
import io.dstream.sinks.chart.internal.plot.Figure.Panel;
import io.dstream.sinks.chart.internal.plot.Figure.Swatch;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides the rows into series, by panel and colour. A series is numbered {@code panel * COLORS + colour}, where the
 * colour is that of a value, or the index of one of several y.
 */
final class SeriesKeys {
    /** The first six are from Okabe and Ito's palette, which colour-blind readers can tell apart. */
    private static final int[] PALETTE = {
        0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x5E3C99, 0x8C6D31, 0xB5C200, 0x222222,
        0xA61C3C, 0x8FD9B6, 0xFFB3A1, 0x00424D, 0xB9A7F0, 0xF2D95C, 0xF0308C, 0x4C7A1E, 0x00C9D4, 0xC9B79C
    };

    static final int COLORS = PALETTE.length;
    static final int PANELS = 12;
    static final int LIMIT = COLORS * PANELS;
    static final Color FIRST_COLOR = new Color(PALETTE[0]);
    static final Color GREY = new Color(0x999999);

    record Series(int number, Color color) {}

    private final ChartSpec spec;
    private final @Nullable ChartCategories colors;
    private final @Nullable ChartCategories facets;
    private int[] numbers = {};

    SeriesKeys(Schema schema, ChartSpec spec, Run run) {
        if (spec.ys.size() > COLORS) {
            throw new PlanException(
                    "A chart takes up to " + COLORS + " columns for y. More colours cannot be told apart.");
        }
        String forColors = "More colours cannot be told apart. Filter the rows, or colour by a coarser column.";
        String forFacets = "More panels would be too small. Filter the rows, or divide them by a coarser column.";
        this.spec = spec;
        this.colors = spec.color == null ? null : new ChartCategories(schema, spec.color, COLORS, forColors, run);
        this.facets = spec.facet == null ? null : new ChartCategories(schema, spec.facet, PANELS, forFacets, run);
    }

    /** Returns the series of each row's first y, valid until the next call. */
    int[] read(Chunk chunk) {
        numbers = numbers.length < chunk.size() ? new int[chunk.size()] : numbers;
        int[] ofColors = colors == null ? null : colors.read(chunk);
        if (facets == null) {
            return ofColors == null ? numbers : ofColors;
        }
        int[] panels = facets.read(chunk);
        for (int row = 0; row < chunk.size(); row++) {
            numbers[row] = panels[row] * COLORS + (ofColors == null ? 0 : ofColors[row]);
        }
        return numbers;
    }

    /** Returns how many panels there are so far. */
    int panels() {
        return facets == null ? 1 : Math.max(1, facets.size());
    }

    static IntStream inPanel(int panel) {
        return IntStream.range(panel * COLORS, (panel + 1) * COLORS);
    }

    /** Returns the figure. The function gets the series of a panel that have rows, in the order of the legend. */
    Figure figure(
            String title,
            String note,
            Axis x,
            Axis y,
            IntPredicate hasRows,
            Function<List<Series>, List<Layer>> layersOf) {
        int[] shown = (colors == null ? IntStream.range(0, COLORS) : Arrays.stream(colors.sorted()))
                .filter(color -> IntStream.range(0, PANELS).anyMatch(panel -> hasRows.test(panel * COLORS + color)))
                .toArray();
        List<Swatch> swatches = IntStream.range(0, shown.length)
                .mapToObj(index -> swatch(shown[index], new Color(PALETTE[index])))
                .toList();
        List<Panel> panels = new ArrayList<>();
        for (int panel : facets == null ? new int[] {0} : facets.sorted()) {
            List<Series> series = IntStream.range(0, shown.length)
                    .mapToObj(index -> new Series(
                            panel * COLORS + shown[index], swatches.get(index).color()))
                    .filter(one -> hasRows.test(one.number))
                    .toList();
            panels.add(new Panel(facets == null ? "" : facets.label(panel), layersOf.apply(series)));
        }
        boolean hasLegend = colors != null || spec.ys.size() > 1;
        return new Figure(
                spec.title != null
                        ? spec.title
                        : title
                                + (facets == null
                                        ? ""
                                        : ", for each " + facets.field().name()),
                note,
                x,
                y,
                hasLegend
                        ? List.of(
                                new Legend(colors == null ? "" : colors.field().name(), swatches))
                        : List.of(),
                panels);
    }

    private Swatch swatch(int number, Color color) {
        if (colors == null) {
            return new Swatch(spec.ys.isEmpty() ? "" : spec.ys.get(number), color);
        }
        return new Swatch(colors.label(number), colors.isNull(number) ? GREY : color);
    }
}

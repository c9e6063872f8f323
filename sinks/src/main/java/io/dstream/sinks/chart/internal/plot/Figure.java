package io.dstream.sinks.chart.internal.plot;

import io.dstream.internal.Copies;
import io.dstream.sinks.chart.internal.axis.Axis;
import java.awt.Color;
import java.util.List;

/**
 * All that a picture shows, in the units of its axes.
 *
 * @param note what a reader must know, such as the width of the bins
 * @param panels which share the axes
 */
public record Figure(String title, String note, Axis x, Axis y, List<Legend> legends, List<Panel> panels) {
    public enum Mark {
        /** A point whose y is NaN breaks it. */
        LINE,
        /** Polygons, parted by points whose y is NaN. */
        AREA,
        DOT,
        /** Each takes two points, at opposite corners. */
        BOX
    }

    /** Marks of one kind and colour. The size is the width of a line or a dot, in pixels. */
    public record Layer(Mark mark, Color color, int size, Points points) {}

    /** A facet, or the whole chart under an empty name. Later layers cover earlier ones. */
    public record Panel(String name, List<Layer> layers) {}

    public record Legend(String heading, List<Swatch> swatches) {}

    public record Swatch(String name, Color color) {}

    /** Returns how many of so many panels stand side by side. */
    public static int across(int panels) {
        return (int) Math.ceil(Math.sqrt(panels));
    }

    /** Returns how many rows so many panels take. */
    public static int down(int panels) {
        return (panels + across(panels) - 1) / across(panels);
    }

    Figure withLegend(Legend legend) {
        return new Figure(title, note, x, y, Copies.plus(legends, legend), panels);
    }
}

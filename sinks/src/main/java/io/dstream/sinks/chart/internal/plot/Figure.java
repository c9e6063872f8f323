package io.dstream.sinks.chart.internal.plot;

import java.awt.Color;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a picture shows, in the units of the data.
 *
 * @param note what a reader must know, such as the width of the bins
 * @param legend the heading of the legend, if there is one
 * @param series in the order of the legend
 */
public record Figure(
        Mark mark,
        String title,
        String note,
        Axis x,
        Axis y,
        @Nullable String legend,
        List<Series> series) {
    public enum Mark {
        LINE,
        DOT,
        BOX
    }

    /** The points of one colour. Boxes take two each, at opposite corners. */
    public record Series(String name, Color color, Points points) {}

    public Figure titled(String text) {
        return new Figure(mark, text, note, x, y, legend, series);
    }
}

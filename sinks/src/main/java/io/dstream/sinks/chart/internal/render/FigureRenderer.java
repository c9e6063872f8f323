package io.dstream.sinks.chart.internal.render;

import static io.dstream.sinks.chart.internal.render.Lettering.HEADING;
import static io.dstream.sinks.chart.internal.render.Lettering.PLAIN;
import static io.dstream.sinks.chart.internal.render.Lettering.TITLE;
import static io.dstream.sinks.chart.internal.render.Lettering.width;

import io.dstream.sinks.chart.internal.axis.Axis;
import io.dstream.sinks.chart.internal.axis.Axis.Tick;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Legend;
import io.dstream.sinks.chart.internal.plot.Figure.Panel;
import io.dstream.sinks.chart.internal.plot.Figure.Swatch;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a figure, and draws the titles, axes and legends around the {@link MarkRenderer} of each panel. */
final class FigureRenderer {
    static final int WIDTH = 900;

    private static final Color INK = new Color(0x333333);
    private static final Color GRID = new Color(0xE4E4E4);
    private static final Color STRIP = new Color(0xEFEFEF);
    private static final int PLOT_HEIGHT = 384;

    /** What each further row of panels adds to their height. */
    private static final int ROW_HEIGHT = 60;

    private static final int EDGE = 20;
    private static final int TOP = 70;
    private static final int BOTTOM = 66;
    private static final int LINE = 18;
    private static final int SPACE = 8;
    private static final int LONGEST_LABEL = 32;
    private static final int LONGEST_TITLE = 80;
    private static final int LONGEST_NOTE = 130;

    private final Figure figure;
    private final Lettering lettering;
    private final List<String> xLabels;
    private final List<String> yLabels;
    private final int across;
    private final int stripHeight;

    /** The first panel. */
    private final Rectangle first;

    /** All the panels. */
    private final Rectangle area;

    FigureRenderer(Figure figure, Lettering lettering) {
        this.figure = figure;
        this.lettering = lettering;
        this.xLabels = labels(figure.x());
        this.yLabels = labels(figure.y());
        this.across = Figure.across(figure.panels().size());
        this.stripHeight = figure.panels().get(0).name().isEmpty() ? 0 : LINE;
        Stream<String> secondLines = figure.y().ticks().stream().map(Tick::secondLine);
        int left = EDGE + LINE + SPACE + widest(PLAIN, Stream.concat(yLabels.stream(), secondLines));
        int width = WIDTH
                - left
                - 2 * EDGE
                - figure.legends().stream().mapToInt(this::legendWidth).max().orElse(0);
        int down = Figure.down(figure.panels().size());
        int needed = figure.y().hasCategories() ? yLabels.size() * LINE : 0;
        int height = Math.max((PLOT_HEIGHT + (down - 1) * ROW_HEIGHT) / down, needed);
        first = new Rectangle(left, TOP + stripHeight, (width - (across - 1) * EDGE) / across, height);
        area = new Rectangle(left, TOP, width, (int) panel((down - 1) * across).getMaxY() - TOP);
    }

    private List<String> labels(Axis axis) {
        List<String> labels = axis.ticks().stream().map(Tick::label).toList();
        boolean areNames = axis.hasCategories()
                && axis.ticks().stream().allMatch(tick -> tick.secondLine().isEmpty());
        return areNames ? lettering.distinct(labels, LONGEST_LABEL) : labels;
    }

    private List<String> names(Legend legend) {
        return lettering.distinct(legend.swatches().stream().map(Swatch::name).toList(), LONGEST_LABEL);
    }

    private int legendWidth(Legend legend) {
        int heading = width(HEADING, lettering.shown(legend.heading(), LONGEST_LABEL));
        return Math.max(heading, LINE + widest(PLAIN, names(legend).stream()));
    }

    private Rectangle panel(int index) {
        Rectangle panel = new Rectangle(first);
        panel.translate(
                index % across * (first.width + EDGE), index / across * (first.height + stripHeight + 2 * LINE));
        return panel;
    }

    int height() {
        int legendLines = figure.legends().stream()
                .mapToInt(legend -> legend.swatches().size() + 2)
                .sum();
        return TOP + Math.max(area.height + BOTTOM, legendLines * LINE);
    }

    void paint(Canvas canvas) {
        canvas.box(new Rectangle(WIDTH, height()), Color.WHITE);
        write(canvas, TITLE, lettering.shown(figure.title(), LONGEST_TITLE), EDGE, 32, 0);
        write(canvas, PLAIN, lettering.shown(figure.note(), LONGEST_NOTE), EDGE, 52, 0);
        String xTitle = lettering.shown(figure.x().title(), LONGEST_TITLE);
        write(canvas, HEADING, xTitle, area.getCenterX(), area.getMaxY() + BOTTOM - 16, 0.5);
        String yTitle = lettering.shown(figure.y().title(), LONGEST_TITLE * 2 / 3);
        canvas.textUpward(yTitle, HEADING, EDGE + SPACE, (int) area.getCenterY() + width(HEADING, yTitle) / 2, INK);
        paintLegends(canvas);
        List<Panel> panels = figure.panels();
        int longestName = Math.max(LONGEST_LABEL / 3, first.width / SPACE);
        List<String> names = lettering.distinct(panels.stream().map(Panel::name).toList(), longestName);
        for (int index = 0; index < panels.size(); index++) {
            Rectangle panel = panel(index);
            if (stripHeight > 0) {
                canvas.box(new Rectangle(panel.x, panel.y - stripHeight, panel.width, stripHeight), STRIP);
                write(canvas, PLAIN, names.get(index), panel.getCenterX(), panel.y - 5, 0.5);
            }
            paintX(canvas, panel);
            paintY(canvas, panel, index % across == 0);
            new MarkRenderer(figure, panel).paint(canvas, panels.get(index).layers());
        }
    }

    private void paintX(Canvas canvas, Rectangle panel) {
        Axis axis = figure.x();
        BitSet labelled = labelled(axis, panel.width, widest(PLAIN, xLabels.stream()) + SPACE);
        String secondLine = "";
        for (int index = 0; index < xLabels.size(); index++) {
            Tick tick = axis.ticks().get(index);
            double x = panel.x + axis.range().place(tick.value()) * panel.width;
            secondLine = tick.secondLine().isEmpty() ? secondLine : tick.secondLine();
            if (!axis.hasCategories()) {
                rule(canvas, new Line2D.Double(x, panel.y, x, panel.getMaxY()));
            }
            // A label that sticks far out of its panel would run into the next one's.
            double overhang = Math.abs(x - panel.getCenterX()) + (width(PLAIN, xLabels.get(index)) - panel.width) / 2.0;
            if (labelled.get(index) && (across == 1 || overhang < EDGE / 2.0 || labelled.cardinality() == 1)) {
                if (axis.hasCategories() && labelled.cardinality() < xLabels.size()) {
                    canvas.stroke(
                            new Path2D.Double(new Line2D.Double(x, panel.getMaxY(), x, panel.getMaxY() + 4)), 1, INK);
                }
                write(canvas, PLAIN, xLabels.get(index), x, panel.getMaxY() + LINE, 0.5);
                write(canvas, PLAIN, secondLine, x, panel.getMaxY() + LINE + 14, 0.5);
                secondLine = "";
            }
        }
    }

    private void paintY(Canvas canvas, Rectangle panel, boolean hasLabels) {
        Axis axis = figure.y();
        BitSet labelled = labelled(axis, panel.height, PLAIN.getSize() + 2);
        for (int index = 0; index < yLabels.size(); index++) {
            Tick tick = axis.ticks().get(index);
            double y = panel.getMaxY() - axis.range().place(tick.value()) * panel.height;
            if (!axis.hasCategories()) {
                rule(canvas, new Line2D.Double(panel.x, y, panel.getMaxX(), y));
            }
            if (hasLabels && labelled.get(index)) {
                write(canvas, PLAIN, yLabels.get(index), panel.x - SPACE, y + 4, 1);
                write(canvas, PLAIN, tick.secondLine(), panel.x - SPACE, y + LINE, 1);
            }
        }
    }

    /**
     * Returns the ticks whose labels fit, at so many pixels each. Counting from the end labels the bar of nulls, which
     * would else pass for the next value.
     */
    private static BitSet labelled(Axis axis, int length, int room) {
        BitSet labelled = new BitSet();
        double last = Double.POSITIVE_INFINITY;
        for (int index = axis.ticks().size() - 1; index >= 0; index--) {
            double place = axis.range().place(axis.ticks().get(index).value()) * length;
            if (Math.abs(last - place) >= room) {
                labelled.set(index);
                last = place;
            }
        }
        return labelled;
    }

    private void paintLegends(Canvas canvas) {
        int x = area.x + area.width + EDGE;
        int y = area.y + 10;
        for (Legend legend : figure.legends()) {
            write(canvas, HEADING, lettering.shown(legend.heading(), LONGEST_LABEL), x, y, 0);
            List<String> names = names(legend);
            for (int index = 0; index < names.size(); index++) {
                y += LINE;
                canvas.box(
                        new Rectangle(x, y - 10, 11, 11),
                        legend.swatches().get(index).color());
                write(canvas, PLAIN, names.get(index), x + LINE, y, 0);
            }
            y += 2 * LINE;
        }
    }

    private static void rule(Canvas canvas, Line2D line) {
        canvas.stroke(new Path2D.Double(line), 1, GRID);
    }

    /** Writes text on a baseline, with a share of its width to the left of {@code x}. */
    private static void write(Canvas canvas, Font font, String text, double x, double y, double share) {
        if (!text.isEmpty()) {
            canvas.text(text, font, (int) Math.round(x - share * width(font, text)), (int) Math.round(y), INK);
        }
    }

    private static int widest(Font font, Stream<String> texts) {
        return texts.mapToInt(text -> width(font, text)).max().orElse(0);
    }
}

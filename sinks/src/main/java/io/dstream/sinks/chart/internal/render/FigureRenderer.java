package io.dstream.sinks.chart.internal.render;

import io.dstream.sinks.chart.internal.plot.Axis;
import io.dstream.sinks.chart.internal.plot.Axis.Tick;
import io.dstream.sinks.chart.internal.plot.AxisLabels;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Series;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a figure, and draws the titles, axes and legend around its {@link MarkRenderer}. */
final class FigureRenderer {
    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    static final int WIDTH = 900;

    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 16);
    private static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 12);
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);
    private static final Color INK = new Color(0x333333);
    private static final Color GRID = new Color(0xE4E4E4);
    private static final int HEIGHT = 520;
    private static final int EDGE = 20;
    private static final int TOP = 70;
    private static final int BOTTOM = 66;
    private static final int LINE = 18;
    private static final int SPACE = 8;
    private static final int LONGEST_LABEL = 32;
    private static final int LONGEST_TITLE = 80;

    private final Figure figure;
    private final Rectangle area;

    FigureRenderer(Figure figure) {
        this.figure = figure;
        int left = EDGE + LINE + SPACE + widest(PLAIN, labels(figure.y()));
        int right = figure.legend() == null ? 2 * EDGE : 2 * EDGE + legendWidth(figure.legend());
        int needed = figure.y().hasCategories() ? figure.y().ticks().size() * LINE : 0;
        area = new Rectangle(left, TOP, WIDTH - left - right, Math.max(HEIGHT - TOP - BOTTOM, needed));
    }

    private int legendWidth(String heading) {
        int names = widest(PLAIN, figure.series().stream().map(Series::name));
        return Math.max(widest(HEADING, Stream.of(heading)), LINE + names);
    }

    int height() {
        return TOP + area.height + BOTTOM;
    }

    void paint(Canvas canvas) {
        canvas.box(new Rectangle(WIDTH, height()), Color.WHITE);
        write(canvas, TITLE, AxisLabels.shown(figure.title(), LONGEST_TITLE), EDGE, 32, 0);
        write(canvas, PLAIN, figure.note(), EDGE, 52, 0);
        paintX(canvas, figure.x());
        paintY(canvas, figure.y());
        if (figure.legend() != null) {
            paintLegend(canvas, figure.legend());
        }
        new MarkRenderer(figure, area).paint(canvas);
    }

    private void paintX(Canvas canvas, Axis axis) {
        List<Tick> ticks = axis.ticks();
        double apart = ticks.size() < 2
                ? WIDTH
                : across(ticks.get(1).value()) - across(ticks.get(0).value());
        int labelEvery = (int) Math.ceil((widest(PLAIN, ticks.stream().map(Tick::label)) + SPACE) / apart);
        String secondLine = "";
        for (int index = 0; index < ticks.size(); index++) {
            Tick tick = ticks.get(index);
            double x = across(tick.value());
            secondLine = tick.secondLine().isEmpty() ? secondLine : tick.secondLine();
            if (!axis.hasCategories()) {
                rule(canvas, new Line2D.Double(x, area.y, x, area.getMaxY()));
            }
            // Counting from the end labels the bar of nulls, which would else pass for the next value.
            if ((ticks.size() - 1 - index) % labelEvery == 0) {
                write(canvas, PLAIN, label(tick.label()), x, area.getMaxY() + LINE, 0.5);
                write(canvas, PLAIN, secondLine, x, area.getMaxY() + LINE + 14, 0.5);
                secondLine = "";
            }
        }
        write(canvas, HEADING, AxisLabels.shown(axis.title(), LONGEST_TITLE), area.getCenterX(), height() - 16, 0.5);
    }

    private void paintY(Canvas canvas, Axis axis) {
        for (Tick tick : axis.ticks()) {
            double y = area.getMaxY() - axis.range().place(tick.value()) * area.height;
            if (!axis.hasCategories()) {
                rule(canvas, new Line2D.Double(area.x, y, area.getMaxX(), y));
            }
            write(canvas, PLAIN, label(tick.label()), area.x - SPACE, y + 4, 1);
            write(canvas, PLAIN, tick.secondLine(), area.x - SPACE, y + LINE, 1);
        }
        String title = AxisLabels.shown(axis.title(), LONGEST_TITLE / 2);
        canvas.textUpward(title, HEADING, EDGE + SPACE, (int) area.getCenterY() + width(HEADING, title) / 2, INK);
    }

    private void paintLegend(Canvas canvas, String heading) {
        int x = area.x + area.width + EDGE;
        int y = area.y + 10;
        write(canvas, HEADING, label(heading), x, y, 0);
        for (Series series : figure.series()) {
            y += LINE;
            canvas.box(new Rectangle(x, y - 10, 11, 11), series.color());
            write(canvas, PLAIN, label(series.name()), x + LINE, y, 0);
        }
    }

    private double across(double value) {
        return area.x + figure.x().range().place(value) * area.width;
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

    private static Stream<String> labels(Axis axis) {
        return axis.ticks().stream().flatMap(tick -> Stream.of(tick.label(), tick.secondLine()));
    }

    private static String label(String text) {
        return AxisLabels.shown(text, LONGEST_LABEL);
    }

    private static int widest(Font font, Stream<String> texts) {
        return texts.mapToInt(text -> width(font, label(text))).max().orElse(0);
    }

    static int width(Font font, String text) {
        return (int) Math.ceil(font.getStringBounds(text, SMOOTH).getWidth());
    }
}

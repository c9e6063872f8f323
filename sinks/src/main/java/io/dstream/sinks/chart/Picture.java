package io.dstream.sinks.chart;

import io.dstream.sinks.chart.Axis.Tick;
import io.dstream.sinks.chart.Figure.Series;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.IChart;

/**
 * Lays out a figure, and draws the titles, axes and legend around its {@link Marks}.
 *
 * <p>XChart would turn text into outlines, which cannot be searched or read aloud, and take {@code $...$} for TeX.
 */
final class Picture implements IChart {
    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);

    private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 16);
    private static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 12);
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);
    private static final Color INK = new Color(0x333333);
    private static final Color GRID = new Color(0xE4E4E4);
    private static final int WIDTH = 900;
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

    Picture(Figure figure) {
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

    @Override
    public int getWidth() {
        return WIDTH;
    }

    @Override
    public int getHeight() {
        return TOP + area.height + BOTTOM;
    }

    @Override
    public String getTitle() {
        return Labels.shown(figure.title(), LONGEST_TITLE);
    }

    @Override
    public void paint(Graphics2D graphics, int width, int height) {
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, width, height);
        write(graphics, TITLE, getTitle(), EDGE, 32, 0);
        write(graphics, PLAIN, figure.note(), EDGE, 52, 0);
        paintX(graphics, figure.x());
        paintY(graphics, figure.y());
        if (figure.legend() != null) {
            paintLegend(graphics, figure.legend());
        }
        new Marks(figure, area).paint(graphics);
    }

    private void paintX(Graphics2D graphics, Axis axis) {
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
                rule(graphics, new Line2D.Double(x, area.y, x, area.getMaxY()));
            }
            // Counting from the end labels the bar of nulls, which would else pass for the next value.
            if ((ticks.size() - 1 - index) % labelEvery == 0) {
                write(graphics, PLAIN, label(tick.label()), x, area.getMaxY() + LINE, 0.5);
                write(graphics, PLAIN, secondLine, x, area.getMaxY() + LINE + 14, 0.5);
                secondLine = "";
            }
        }
        write(graphics, HEADING, Labels.shown(axis.title(), LONGEST_TITLE), area.getCenterX(), getHeight() - 16, 0.5);
    }

    private void paintY(Graphics2D graphics, Axis axis) {
        for (Tick tick : axis.ticks()) {
            double y = area.getMaxY() - axis.range().place(tick.value()) * area.height;
            if (!axis.hasCategories()) {
                rule(graphics, new Line2D.Double(area.x, y, area.getMaxX(), y));
            }
            write(graphics, PLAIN, label(tick.label()), area.x - SPACE, y + 4, 1);
            write(graphics, PLAIN, tick.secondLine(), area.x - SPACE, y + LINE, 1);
        }
        AffineTransform upright = graphics.getTransform();
        graphics.rotate(-Math.PI / 2);
        write(graphics, HEADING, Labels.shown(axis.title(), LONGEST_TITLE / 2), -area.getCenterY(), EDGE + SPACE, 0.5);
        graphics.setTransform(upright);
    }

    private void paintLegend(Graphics2D graphics, String heading) {
        int x = area.x + area.width + EDGE;
        int y = area.y + 10;
        write(graphics, HEADING, label(heading), x, y, 0);
        for (Series series : figure.series()) {
            y += LINE;
            graphics.setColor(series.color());
            graphics.fillRect(x, y - 10, 11, 11);
            write(graphics, PLAIN, label(series.name()), x + LINE, y, 0);
        }
    }

    private double across(double value) {
        return area.x + figure.x().range().place(value) * area.width;
    }

    private static void rule(Graphics2D graphics, Line2D line) {
        graphics.setColor(GRID);
        graphics.setStroke(new BasicStroke(1));
        graphics.draw(line);
    }

    /** Writes text on a baseline, with a share of its width to the left of {@code x}. */
    private static void write(Graphics2D graphics, Font font, String text, double x, double y, double share) {
        if (!text.isEmpty()) {
            graphics.setColor(INK);
            graphics.setFont(font);
            graphics.drawString(text, (int) Math.round(x - share * width(font, text)), (int) Math.round(y));
        }
    }

    private static Stream<String> labels(Axis axis) {
        return axis.ticks().stream().flatMap(tick -> Stream.of(tick.label(), tick.secondLine()));
    }

    private static String label(String text) {
        return Labels.shown(text, LONGEST_LABEL);
    }

    private static int widest(Font font, Stream<String> texts) {
        return texts.mapToInt(text -> width(font, label(text))).max().orElse(0);
    }

    static int width(Font font, String text) {
        return (int) Math.ceil(font.getStringBounds(text, SMOOTH).getWidth());
    }
}

package io.dstream.sinks.chart;

import io.dstream.sinks.chart.Figure.Mark;
import io.dstream.sinks.chart.Figure.Series;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Has XChart draw the lines, dots and boxes of a figure, and nothing around them. */
final class Marks {
    private static final Color CLEAR = new Color(0, true);
    private static final int FEW_POINTS = 1000;
    private static final int MANY_POINTS = 10_000;
    private static final int DOT_OPACITY = 190;

    /** The pixels between boxes that touch, if they are wide enough to spare them. */
    private static final double GAP = 1;

    private final Figure figure;
    private final Rectangle area;
    private final int size;

    Marks(Figure figure, Rectangle area) {
        this.figure = figure;
        this.area = area;
        this.size =
                figure.series().stream().mapToInt(one -> one.points().size()).sum();
    }

    void paint(Graphics2D graphics) {
        // The series with the fewest points come last, on top.
        List<Series> layers = figure.series().stream()
                .sorted(Comparator.comparingInt(one -> -one.points().size()))
                .toList();
        XYChart chart = bareChart();
        graphics.translate(area.x, area.y);
        for (Series series : layers) {
            if (figure.mark() != Mark.BOX
                    && size > MANY_POINTS
                    && series.points().size() > 1) {
                paintAsOnePath(graphics, series);
            } else {
                add(chart, series);
            }
        }
        if (!chart.getSeriesCollection().isEmpty()) {
            chart.paint(graphics, area.width, area.height);
        }
        graphics.translate(-area.x, -area.y);
    }

    private XYChart bareChart() {
        XYChart chart = new XYChart(area.width, area.height);
        XYStyler style = chart.getStyler();
        style.setXAxisMin(0.0).setXAxisMax(1.0).setYAxisMin(0.0).setYAxisMax(1.0);
        style.setAxisTicksVisible(false).setAxisTitlesVisible(false).setPlotGridLinesVisible(false);
        style.setPlotTicksMarksVisible(false)
                .setPlotMargin(0)
                .setChartPadding(0)
                .setPlotContentSize(1);
        style.setChartTitleVisible(false).setLegendVisible(false).setPlotBorderVisible(false);
        style.setChartBackgroundColor(CLEAR).setPlotBackgroundColor(CLEAR).setMarkerSize(dotSize());
        return chart;
    }

    private void add(XYChart chart, Series series) {
        Points points = figure.mark() == Mark.BOX ? outlines(series.points()) : placed(series.points());
        XYSeries drawn = chart.addSeries(
                "series " + chart.getSeriesCollection().size(),
                IntStream.range(0, points.size()).mapToDouble(points::x).toArray(),
                IntStream.range(0, points.size()).mapToDouble(points::y).toArray());
        drawn.setMarker(SeriesMarkers.NONE).setLineStyle(SeriesLines.NONE);
        if (figure.mark() == Mark.BOX) {
            drawn.setXYSeriesRenderStyle(XYSeriesRenderStyle.PolygonArea).setFillColor(series.color());
        } else if (figure.mark() == Mark.LINE && points.size() > 1) {
            drawn.setLineStyle(pen(size <= FEW_POINTS ? 2 : 1));
            drawn.setLineColor(series.color());
        } else {
            drawn.setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter).setMarker(SeriesMarkers.CIRCLE);
            drawn.setMarkerColor(translucent(series.color()));
        }
    }

    /** XChart makes an element of SVG for each point, at a kilobyte of memory each. Here a dot is a very short line. */
    private void paintAsOnePath(Graphics2D graphics, Series series) {
        Points points = placed(series.points());
        boolean isLine = figure.mark() == Mark.LINE;
        Path2D path = new Path2D.Double();
        for (int index = 0; index < points.size(); index++) {
            double x = Math.rint(points.x(index) * area.width * 4) / 4;
            double y = Math.rint((1 - points.y(index)) * area.height * 4) / 4;
            if (index == 0 || !isLine) {
                path.moveTo(x - 0.25, y);
            }
            path.lineTo(x, y);
        }
        graphics.setColor(isLine ? series.color() : translucent(series.color()));
        graphics.setStroke(pen(isLine ? 1 : dotSize()));
        graphics.draw(path);
    }

    private int dotSize() {
        return size <= FEW_POINTS ? 7 : 5;
    }

    private static BasicStroke pen(int width) {
        return new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    }

    private static Color translucent(Color color) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), DOT_OPACITY);
    }

    /** Returns points as shares of the area, which spares XChart ranges that are tiny or huge. */
    private Points placed(Points points) {
        Points placed = new Points();
        for (int index = 0; index < points.size(); index++) {
            placed.add(
                    figure.x().range().place(points.x(index)),
                    figure.y().range().place(points.y(index)));
        }
        return placed;
    }

    /** Returns a polygon for each pair of corners. NaN ends one. */
    private Points outlines(Points boxes) {
        Points corners = placed(boxes);
        Points outlines = new Points();
        for (int index = 0; index < corners.size(); index += 2) {
            double width = (corners.x(index + 1) - corners.x(index)) * area.width;
            double inset = width > 4 * GAP && !figure.y().hasCategories() ? GAP / 2 / area.width : 0;
            double left = corners.x(index) + inset;
            double right = visible(left, corners.x(index + 1) - inset, area.width);
            double base = corners.y(index);
            double top = visible(base, corners.y(index + 1), area.height);
            outlines.add(left, base);
            outlines.add(right, base);
            outlines.add(right, top);
            outlines.add(left, top);
            outlines.add(left, Double.NaN);
        }
        return outlines;
    }

    /** Returns the far side of a box, a pixel away at least, so that one row among millions still shows. */
    private static double visible(double near, double far, int pixels) {
        return Math.abs(far - near) * pixels < 1 ? near + Math.signum(far - near) / pixels : far;
    }
}

package io.dstream.sinks.chart.internal.render;

import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Mark;
import io.dstream.sinks.chart.internal.plot.Figure.Series;
import io.dstream.sinks.chart.internal.plot.Points;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;

/** Draws the lines, dots and boxes of a figure, and nothing around them. */
final class MarkRenderer {
    private static final int FEW_POINTS = 1000;
    private static final int MANY_POINTS = 10_000;
    private static final int DOT_OPACITY = 190;

    /** The pixels between boxes that touch, if they are wide enough to spare them. */
    private static final double GAP = 1;

    private final Figure figure;
    private final Rectangle area;
    private final int size;

    MarkRenderer(Figure figure, Rectangle area) {
        this.figure = figure;
        this.area = area;
        this.size =
                figure.series().stream().mapToInt(one -> one.points().size()).sum();
    }

    void paint(Canvas canvas) {
        // The series with the fewest points come last, on top.
        List<Series> layers = figure.series().stream()
                .sorted(Comparator.comparingInt(one -> -one.points().size()))
                .toList();
        for (Series series : layers) {
            Points points = inPixels(series.points());
            if (figure.mark() == Mark.BOX) {
                paintBoxes(canvas, points, series.color());
            } else if (figure.mark() == Mark.LINE && points.size() > 1) {
                paintLine(canvas, points, series.color());
            } else {
                paintDots(canvas, points, translucent(series.color()));
            }
        }
    }

    private void paintBoxes(Canvas canvas, Points corners, Color color) {
        for (int index = 0; index < corners.size(); index += 2) {
            double width = corners.x(index + 1) - corners.x(index);
            double inset = width > 4 * GAP && !figure.y().hasCategories() ? GAP / 2 : 0;
            double left = corners.x(index) + inset;
            double base = corners.y(index);
            Rectangle2D box = new Rectangle2D.Double();
            box.setFrameFromDiagonal(
                    left, base, visible(left, corners.x(index + 1) - inset), visible(base, corners.y(index + 1)));
            canvas.box(box, color);
        }
    }

    private void paintLine(Canvas canvas, Points points, Color color) {
        Path2D path = new Path2D.Double();
        path.moveTo(points.x(0), points.y(0));
        for (int index = 1; index < points.size(); index++) {
            path.lineTo(points.x(index), points.y(index));
        }
        canvas.stroke(path, size <= FEW_POINTS ? 2 : 1, color);
    }

    private void paintDots(Canvas canvas, Points points, Color color) {
        int diameter = size <= FEW_POINTS ? 7 : 5;
        if (size <= MANY_POINTS) {
            for (int index = 0; index < points.size(); index++) {
                canvas.dot(points.x(index), points.y(index), diameter, color);
            }
            return;
        }
        // An element for each would make an SVG slow to open. So here a dot is a very short line, and all are one path.
        Path2D path = new Path2D.Double();
        for (int index = 0; index < points.size(); index++) {
            path.moveTo(points.x(index) - 0.25, points.y(index));
            path.lineTo(points.x(index), points.y(index));
        }
        canvas.stroke(path, diameter, color);
    }

    private static Color translucent(Color color) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), DOT_OPACITY);
    }

    private Points inPixels(Points points) {
        Points pixels = new Points();
        for (int index = 0; index < points.size(); index++) {
            pixels.add(
                    area.x + figure.x().range().place(points.x(index)) * area.width,
                    area.getMaxY() - figure.y().range().place(points.y(index)) * area.height);
        }
        return pixels;
    }

    /** Returns the far side of a box, a pixel away at least, so that one row among millions still shows. */
    private static double visible(double near, double far) {
        return Math.abs(far - near) < 1 ? near + Math.signum(far - near) : far;
    }
}

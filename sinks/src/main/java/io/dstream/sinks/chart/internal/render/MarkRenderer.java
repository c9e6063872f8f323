package io.dstream.sinks.chart.internal.render;

import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Figure.Layer;
import io.dstream.sinks.chart.internal.plot.Points;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Draws the lines, dots and boxes of a panel, and nothing around them. */
final class MarkRenderer {
    /** The pixels between boxes that touch, if they are wide enough to spare them. */
    private static final double GAP = 1;

    private final Figure figure;
    private final Rectangle area;

    MarkRenderer(Figure figure, Rectangle area) {
        this.figure = figure;
        this.area = area;
    }

    void paint(Canvas canvas, List<Layer> layers) {
        for (Layer layer : layers) {
            Points points = inPixels(layer.points());
            switch (layer.mark()) {
                case BOX -> paintBoxes(canvas, points, layer.color());
                case AREA -> canvas.fill(path(points), layer.color());
                case LINE -> paintLine(canvas, points, layer.size(), layer.color());
                case DOT -> paintDots(canvas, points, layer.size(), layer.color());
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

    /** A point with no neighbour to be joined to is a dot. */
    private static void paintLine(Canvas canvas, Points points, int width, Color color) {
        canvas.stroke(path(points), width, color);
        Points alone = new Points();
        for (int index = 0; index < points.size(); index++) {
            if (!isAt(points, index - 1) && isAt(points, index) && !isAt(points, index + 1)) {
                alone.add(points.x(index), points.y(index));
            }
        }
        paintDots(canvas, alone, 3 * width, color);
    }

    private static Path2D path(Points points) {
        Path2D path = new Path2D.Double();
        for (int index = 0; index < points.size(); index++) {
            if (isAt(points, index) && isAt(points, index - 1)) {
                path.lineTo(points.x(index), points.y(index));
            } else if (isAt(points, index)) {
                path.moveTo(points.x(index), points.y(index));
            }
        }
        return path;
    }

    private static boolean isAt(Points points, int index) {
        return index >= 0 && index < points.size() && !points.isGap(index);
    }

    private static void paintDots(Canvas canvas, Points points, int diameter, Color color) {
        if (color.getTransparency() != Color.OPAQUE || points.size() == 0) {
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

package io.dstream.sinks.chart.internal.render;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Draws pixels, with Java 2D. */
final class PngCanvas implements Canvas {
    /** The pixels of the image for each of the layout, which keeps it sharp on dense screens. */
    private static final int SCALE = 2;

    private final BufferedImage image;
    private final Graphics2D graphics;

    PngCanvas(int width, int height) {
        image = new BufferedImage(width * SCALE, height * SCALE, BufferedImage.TYPE_INT_RGB);
        graphics = image.createGraphics();
        graphics.scale(SCALE, SCALE);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    @Override
    public void box(Rectangle2D box, Color color) {
        graphics.setColor(color);
        graphics.fill(box);
    }

    @Override
    public void dot(double x, double y, int diameter, Color color) {
        graphics.setColor(color);
        graphics.fill(new Ellipse2D.Double(x - diameter / 2.0, y - diameter / 2.0, diameter, diameter));
    }

    @Override
    public void stroke(Path2D path, int width, Color color) {
        graphics.setColor(color);
        graphics.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        graphics.draw(path);
    }

    @Override
    public void fill(Path2D path, Color color) {
        graphics.setColor(color);
        graphics.fill(path);
    }

    @Override
    public void text(String text, Font font, int x, int y, Color color) {
        graphics.setColor(color);
        graphics.setFont(font);
        graphics.drawString(text, x, y);
    }

    @Override
    public void textUpward(String text, Font font, int x, int y, Color color) {
        AffineTransform upright = graphics.getTransform();
        graphics.rotate(-Math.PI / 2, x, y);
        text(text, font, x, y, color);
        graphics.setTransform(upright);
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        graphics.dispose();
        try (ImageOutputStream bytes = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", bytes);
        }
    }
}

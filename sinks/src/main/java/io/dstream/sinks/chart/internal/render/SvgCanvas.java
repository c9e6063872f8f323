package io.dstream.sinks.chart.internal.render;

import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Writes an element of SVG for each thing drawn. Text stays text, which can be searched and read aloud. */
final class SvgCanvas implements Canvas {
    /** Text is measured in Java's sans-serif font, which on Linux is mostly the first. The second is as wide. */
    private static final String FONTS = "'DejaVu Sans',Verdana,sans-serif";

    private static final int OPAQUE = 255;

    private final StringBuilder svg = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");

    SvgCanvas(int width, int height) {
        open("svg").set("xmlns", "http://www.w3.org/2000/svg");
        set("width", width).set("height", height).set("viewBox", "0 0 " + width + " " + height);
        set("font-family", FONTS).set("stroke-linecap", "round").set("stroke-linejoin", "round");
        svg.append(">\n");
    }

    @Override
    public void box(Rectangle2D box, Color color) {
        open("rect").set("x", box.getX()).set("y", box.getY());
        set("width", box.getWidth()).set("height", box.getHeight());
        paint("fill", color).close();
    }

    @Override
    public void dot(double x, double y, int diameter, Color color) {
        open("circle").set("cx", x).set("cy", y).set("r", diameter / 2.0);
        paint("fill", color).close();
    }

    @Override
    public void stroke(Path2D path, int width, Color color) {
        open("path")
                .set("fill", "none")
                .paint("stroke", color)
                .set("stroke-width", width)
                .closeWith(path);
    }

    @Override
    public void fill(Path2D path, Color color) {
        open("path").paint("fill", color).closeWith(path);
    }

    private void closeWith(Path2D path) {
        svg.append(" d=\"");
        double[] point = new double[6];
        for (PathIterator steps = path.getPathIterator(null); !steps.isDone(); steps.next()) {
            svg.append(steps.currentSegment(point) == PathIterator.SEG_MOVETO ? 'M' : 'L');
            svg.append(number(point[0])).append(',').append(number(point[1]));
        }
        svg.append('"');
        close();
    }

    @Override
    public void text(String text, Font font, int x, int y, Color color) {
        open("text").set("x", x).set("y", y).closeWith(text, font, color);
    }

    @Override
    public void textUpward(String text, Font font, int x, int y, Color color) {
        open("text").set("transform", "translate(" + x + " " + y + ") rotate(-90)");
        closeWith(text, font, color);
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        out.write(svg.append("</svg>\n").toString().getBytes(StandardCharsets.UTF_8));
    }

    private SvgCanvas open(String element) {
        svg.append('<').append(element);
        return this;
    }

    private SvgCanvas set(String attribute, String value) {
        svg.append(' ').append(attribute).append("=\"").append(value).append('"');
        return this;
    }

    private SvgCanvas set(String attribute, double value) {
        return set(attribute, number(value));
    }

    private SvgCanvas paint(String part, Color color) {
        set(part, "#" + HexFormat.of().toHexDigits(color.getRGB(), 6));
        return color.getAlpha() == OPAQUE ? this : set(part + "-opacity", color.getAlpha() / (double) OPAQUE);
    }

    private void close() {
        svg.append("/>\n");
    }

    /** This is the only place for a user's text, which {@link Lettering} has rid of what XML cannot hold. */
    private void closeWith(String text, Font font, Color color) {
        paint("fill", color).set("font-size", font.getSize());
        svg.append(font.isBold() ? " font-weight=\"bold\">" : ">")
                .append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .append("</text>\n");
    }

    /** Returns a number to the nearest hundredth. */
    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}

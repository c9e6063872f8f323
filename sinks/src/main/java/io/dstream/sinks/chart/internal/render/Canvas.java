package io.dstream.sinks.chart.internal.render;

import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;

/** What a picture is drawn on, in one format. Positions are in pixels from the top left corner. */
interface Canvas {
    void box(Rectangle2D box, Color color);

    void dot(double x, double y, int diameter, Color color);

    /** Draws a path of straight lines with a round pen. */
    void stroke(Path2D path, int width, Color color);

    /** Fills polygons. */
    void fill(Path2D path, Color color);

    /** Writes text that starts at a place on its baseline. */
    void text(String text, Font font, int x, int y, Color color);

    /** Writes text that reads from the bottom up. */
    void textUpward(String text, Font font, int x, int y, Color color);

    /** Ends the drawing, and writes the file. */
    void writeTo(OutputStream out) throws IOException;
}

package io.dstream.sinks.chart;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.sources.StagedFile;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.ChartEncoder;

/** The file of a chart. It is opened before any row is read, so that a wrong name or missing fonts cost no wait. */
final class ImageFile implements AutoCloseable {
    /** The pixels of a PNG for each unit of the layout, which keeps it sharp on dense screens. */
    private static final int PNG_SCALE = 2;

    private final String name;
    private final boolean isSvg;
    private final StagedFile file;

    ImageFile(Path path) {
        name = Messages.visible(path.toString());
        isSvg = name.toLowerCase(Locale.ROOT).endsWith(".svg");
        if (!isSvg && !name.toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new PlanException("Cannot tell the format of " + name + ". End its name in .svg or .png.");
        }
        requireFonts();
        try {
            file = new StagedFile(path);
        } catch (IOException failure) {
            throw new ResourceException("write " + name, failure);
        }
    }

    private static void requireFonts() {
        try {
            Picture.width(Picture.PLAIN, "x");
        } catch (RuntimeException | LinkageError | InternalError failure) {
            throw new ResourceException("Cannot draw a chart: this Java finds no fonts. Install fontconfig and a font"
                    + " (on Debian: apt install fontconfig fonts-dejavu-core), and use a Java with java.desktop.");
        }
    }

    void write(Figure figure) {
        Picture picture = new Picture(figure);
        try {
            OutputStream out = new BufferedOutputStream(file.stream());
            if (isSvg) {
                out.write(svg(picture).getBytes(StandardCharsets.UTF_8));
            } else {
                writePng(picture, out);
            }
            out.flush();
            file.commit();
        } catch (IOException failure) {
            throw new ResourceException("write " + name, failure);
        }
    }

    /** The encoder names a DTD on the web and a font of this machine alone, and leaves out a font size of 12. */
    private static String svg(Picture picture) throws IOException {
        return new String(ChartEncoder.getBytes(picture, "svg"), StandardCharsets.UTF_8)
                .replaceFirst("<!DOCTYPE[^>]*>\\s*<svg", "<svg font-size=\"12\"")
                .replaceAll("(<text [^>]*font-family:&quot;[^&>]*&quot;)", "$1,Verdana,sans-serif");
    }

    private static void writePng(Picture picture, OutputStream out) throws IOException {
        BufferedImage image = new BufferedImage(
                picture.getWidth() * PNG_SCALE, picture.getHeight() * PNG_SCALE, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(PNG_SCALE, PNG_SCALE);
        picture.paint(graphics, picture.getWidth(), picture.getHeight());
        graphics.dispose();
        try (ImageOutputStream bytes = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", bytes);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw new ResourceException("write " + name, failure);
        }
    }
}

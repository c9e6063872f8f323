package io.dstream.sinks.chart.internal.render;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sources.internal.staging.StagedFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;

/** The file of a chart. It is opened before any row is read, so that a wrong name or missing fonts cost no wait. */
public final class ImageFile implements AutoCloseable {
    private final String name;
    private final boolean isSvg;
    private final StagedFile file;

    public ImageFile(Path path) {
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
        if (ModuleLayer.boot().findModule("java.desktop").isEmpty()) {
            throw new ResourceException(
                    "Cannot draw a chart: this Java lacks the module java.desktop. Use a full JRE, or add the module with jlink.");
        }
        try {
            FigureRenderer.width(FigureRenderer.PLAIN, "x");
        } catch (RuntimeException | LinkageError | InternalError failure) {
            throw new ResourceException("Cannot draw a chart: this Java finds no fonts. Install fontconfig and a font"
                    + " (on Debian: apt install fontconfig fonts-dejavu-core).");
        }
    }

    public void write(Figure figure) {
        FigureRenderer picture = new FigureRenderer(figure);
        Canvas canvas = isSvg
                ? new SvgCanvas(FigureRenderer.WIDTH, picture.height())
                : new PngCanvas(FigureRenderer.WIDTH, picture.height());
        picture.paint(canvas);
        try {
            OutputStream out = new BufferedOutputStream(file.stream());
            canvas.writeTo(out);
            out.flush();
            file.commit();
        } catch (IOException failure) {
            throw new ResourceException("write " + name, failure);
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

package io.dstream.sinks.chart.internal.render;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.spi.Diagnostic;
import java.util.Locale;

/** The file of a chart. It is opened before any row is read, so that a wrong name or missing fonts cost no wait. */
public final class ImageFile implements AutoCloseable {
    private final boolean isSvg;
    private final Destination.Output output;

    /** Opens a destination whose name gives the format. */
    public ImageFile(Destination destination) {
        String name = destination.name().toLowerCase(Locale.ROOT);
        isSvg = name.endsWith(".svg");
        if (!isSvg && !name.endsWith(".png")) {
            throw new PlanException(Diagnostic.of(
                            "Cannot tell the format of ",
                            Messages.aboutFile(destination.name()),
                            ". End its name in .svg or .png.")
                    .about(destination.name()));
        }
        requireFonts();
        output = destination.open().buffered();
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
        output.write(canvas::writeTo);
        output.complete();
    }

    @Override
    public void close() {
        output.close();
    }
}

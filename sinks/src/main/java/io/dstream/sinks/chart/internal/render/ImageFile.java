package io.dstream.sinks.chart.internal.render;

import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.spi.Diagnostic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Semaphore;

/** The file of a chart. It is opened before any row is read, so that a wrong name or missing fonts cost no wait. */
public final class ImageFile implements AutoCloseable {
    /** The pixels of a picture take more heap than a run's share may be, so only a few are drawn at once. */
    private static final Semaphore RASTERS =
            new Semaphore((int) (1 + Runtime.getRuntime().maxMemory() / (128 << 20)), true);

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
            Lettering.width(Lettering.PLAIN, "x");
        } catch (RuntimeException | LinkageError | InternalError failure) {
            throw new ResourceException("Cannot draw a chart: this Java finds no fonts. Install fontconfig and a font"
                    + " (on Debian: apt install fontconfig fonts-dejavu-core).");
        }
    }

    public void write(Figure figure, Run run) {
        Lettering lettering = new Lettering(!isSvg);
        FigureRenderer picture = new FigureRenderer(figure, lettering);
        output.write(out -> {
            ByteArrayOutputStream bytes =
                    isSvg ? draw(picture, new SvgCanvas(FigureRenderer.WIDTH, picture.height())) : png(picture);
            RunContext.of(run).checkpoint();
            bytes.writeTo(out);
        });
        lettering.reportMissing(run);
        output.complete();
    }

    private static ByteArrayOutputStream png(FigureRenderer picture) throws IOException {
        RASTERS.acquireUninterruptibly();
        try {
            return draw(picture, new PngCanvas(FigureRenderer.WIDTH, picture.height()));
        } finally {
            RASTERS.release();
        }
    }

    private static ByteArrayOutputStream draw(FigureRenderer picture, Canvas canvas) throws IOException {
        picture.paint(canvas);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        canvas.writeTo(bytes);
        return bytes;
    }

    @Override
    public void close() {
        output.close();
    }
}

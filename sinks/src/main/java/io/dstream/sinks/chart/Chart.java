package io.dstream.sinks.chart;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.replay.Recording;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.internal.plot.BarPlot;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.HistogramBins;
import io.dstream.sinks.chart.internal.plot.HistogramPlot;
import io.dstream.sinks.chart.internal.plot.Plot;
import io.dstream.sinks.chart.internal.plot.PointPlot;
import io.dstream.sinks.chart.internal.plot.SeriesColors;
import io.dstream.sinks.chart.internal.render.ImageFile;
import io.dstream.sinks.internal.io.Destination;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for a picture of a table. Rows are binned or thinned as they stream, so memory does not grow with them.
 *
 * <pre>{@code
 * Chart.line("time", "speed").color("trip").save(trips, Path.of("speed.svg"));
 * }</pre>
 *
 * <p>A row whose position is null, NaN or infinite is left out, and counted in a notice.
 */
public final class Chart {
    private static final int MAX_BINS = 500;

    private enum Kind {
        LINE,
        BAR,
        HISTOGRAM,
        SCATTER
    }

    private final Kind kind;
    private final String x;
    private final @Nullable String y;
    private final @Nullable String color;
    private final int bins;
    private final @Nullable String title;

    private Chart(Kind kind, String x, @Nullable String y, @Nullable String color, int bins, @Nullable String title) {
        this.kind = kind;
        this.x = x;
        this.y = y;
        this.color = color;
        this.bins = bins;
        this.title = title;
    }

    private static Chart of(Kind kind, String x, @Nullable String y) {
        return new Chart(kind, x, y, null, HistogramBins.AUTOMATIC, null);
    }

    /** Joins the rows in the order of {@code x}. Both columns hold numbers or times. */
    public static Chart line(String x, String y) {
        return of(Kind.LINE, x, y);
    }

    /** Marks each row. Both columns hold numbers or times. */
    public static Chart scatter(String x, String y) {
        return of(Kind.SCATTER, x, y);
    }

    /** Shows, from zero, the sum of {@code y} for each value of {@code x}. */
    public static Chart bar(String x, String y) {
        return of(Kind.BAR, x, y);
    }

    /** Shows the number of rows for each value of {@code x}. */
    public static Chart bar(String x) {
        return of(Kind.BAR, x, null);
    }

    /** Counts numbers or times in bins of a round width. It reads the table twice. */
    public static Chart histogram(String x) {
        return of(Kind.HISTOGRAM, x, null);
    }

    /** Gives each value of a column a colour, and adds a legend. */
    public Chart color(String column) {
        return new Chart(kind, x, y, column, bins, title);
    }

    /** Gives a histogram so many equal bins, from the least value to the greatest. */
    public Chart bins(int count) {
        if (kind != Kind.HISTOGRAM) {
            throw new PlanException("Only a histogram has bins.");
        }
        if (count < 1 || count > MAX_BINS) {
            throw new PlanException("A histogram has from 1 to " + MAX_BINS + " bins, not " + count + ".");
        }
        return new Chart(kind, x, y, color, count, title);
    }

    /** Replaces the title, which otherwise names the columns. */
    public Chart title(String text) {
        return new Chart(kind, x, y, color, bins, text);
    }

    /** Draws a table into a {@code .svg} or {@code .png} file, which appears only when complete. */
    public void save(Source table, Path file) {
        save(table, Destination.ofFile(file, "a chart"));
    }

    /** Draws a table into a stream, under a name that ends in {@code .svg} or {@code .png}. It is flushed but not closed. */
    public void save(Source table, OutputStream stream, String name) {
        save(table, Destination.of(stream, name));
    }

    private void save(Source table, Destination destination) {
        Driver.run(table.settings(), run -> {
            try (ImageFile image = new ImageFile(destination)) {
                Figure figure = figure(table, run);
                run.confirmGuesses();
                image.write(figure, run);
                return figure;
            }
        });
    }

    Figure figure(Source table) {
        return Driver.run(table.settings(), run -> figure(table, run));
    }

    private Figure figure(Source table, Run run) {
        Schema schema = table.draftSchema(run);
        BitSet columns = new BitSet();
        Stream.of(x, y, color).filter(Objects::nonNull).forEach(name -> columns.set(schema.position(name)));
        SeriesColors colors = new SeriesColors(schema, color, run);
        Plot plot = switch (kind) {
            case LINE -> PointPlot.line(schema, x, Objects.requireNonNull(y), colors);
            case SCATTER -> PointPlot.scatter(schema, x, Objects.requireNonNull(y), colors);
            case BAR -> new BarPlot(schema, x, y, colors, run);
            case HISTOGRAM -> new HistogramPlot(schema, x, bins, colors);
        };
        if (kind == Kind.HISTOGRAM) {
            run.expectResets();
        }
        boolean keepsRows = kind == Kind.HISTOGRAM && table.runsUserCode(run);
        Dstream scan = table.scan(new Request(run, columns));
        try (Dstream rows = keepsRows ? Recording.replayable(scan, run) : scan) {
            Figure figure = plot.read(rows, run);
            return title == null ? figure : figure.titled(title);
        }
    }

    @Override
    public String toString() {
        return Messages.visible("plot " + kind.name().toLowerCase(Locale.ROOT) + " of " + (y == null ? "" : y + " by ")
                + x + (color == null ? "" : ", a colour for each " + color));
    }
}

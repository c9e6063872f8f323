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
import io.dstream.sinks.chart.internal.plot.ChartSpec;
import io.dstream.sinks.chart.internal.plot.ChartSpec.Kind;
import io.dstream.sinks.chart.internal.plot.Figure;
import io.dstream.sinks.chart.internal.plot.Plot;
import io.dstream.sinks.chart.internal.render.ImageFile;
import io.dstream.sinks.internal.io.Destination;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for a picture of a table. Rows are binned or thinned as they stream, so memory does not grow with them.
 *
 * <pre>{@code
 * Chart.line("time", "speed").color("trip").save(trips, Path.of("speed.svg"));
 * }</pre>
 *
 * <p>A row whose position is null, NaN or infinite is left out, and counted in a notice. It breaks a line.
 * Several columns for {@code y} share an axis, and get a colour each.
 */
public final class Chart {
    private static final int MAX_BINS = 500;

    private final ChartSpec spec;

    private Chart(ChartSpec spec) {
        if (spec.ys.size() > 1 && (spec.color != null || !spec.band.isEmpty())) {
            throw new PlanException(
                    "Several columns for y take the colours, and no band. To divide the rows too, use a facet.");
        }
        if (spec.kind == Kind.HISTOGRAM && spec.isLogY && spec.color != null) {
            throw new PlanException("Stacked colours would mislead on a log axis. To divide the rows, use a facet.");
        }
        this.spec = spec;
    }

    private static Chart of(Kind kind, @Nullable String x, String y, String[] more) {
        return new Chart(new ChartSpec(
                kind, x, Stream.concat(Stream.of(y), Stream.of(more)).toList()));
    }

    private Chart with(Consumer<ChartSpec> change) {
        return new Chart(spec.with(change));
    }

    /** Joins the rows in the order of {@code x}. The columns hold numbers or times. Survival curves are drawn as steps. */
    public static Chart line(String x, String y, String... more) {
        return of(Kind.LINE, x, y, more);
    }

    /** Holds each {@code y} until the next {@code x}. */
    public static Chart step(String x, String y, String... more) {
        return of(Kind.STEP, x, y, more);
    }

    /** Marks each row, and shades the marks by density where they overlap. The columns hold numbers or times. */
    public static Chart scatter(String x, String y, String... more) {
        return of(Kind.SCATTER, x, y, more);
    }

    /** Shows, from zero, the sum of {@code y} for each value of {@code x}. */
    public static Chart bar(String x, String y, String... more) {
        return of(Kind.BAR, x, y, more);
    }

    /** Shows the number of rows for each value of {@code x}. */
    public static Chart bar(String x) {
        return new Chart(new ChartSpec(Kind.BAR, x, List.of()));
    }

    /** Shows the quartiles, whiskers and outliers of {@code y} for each value of {@code x}, or if that is null for all rows. */
    public static Chart box(@Nullable String x, String y, String... more) {
        return of(Kind.BOX, x, y, more);
    }

    /** Counts numbers or times in bins of a round width. It reads the table twice. */
    public static Chart histogram(String x) {
        return new Chart(new ChartSpec(Kind.HISTOGRAM, x, List.of()));
    }

    /** Gives each value of a column a colour, and adds a legend. */
    public Chart color(String column) {
        return with(next -> next.color = column);
    }

    /** Gives each of up to 12 values of a column a panel. The panels share their axes. */
    public Chart facet(String column) {
        return with(next -> next.facet = column);
    }

    /** Shades the area between two columns, such as the bounds of a confidence interval, behind a line or steps. */
    public Chart band(String lower, String upper) {
        if (spec.kind != Kind.LINE && spec.kind != Kind.STEP) {
            throw new PlanException("Only lines and steps have a band.");
        }
        return with(next -> next.band = List.of(lower, upper));
    }

    /** Gives a histogram so many equal bins, from the least value to the greatest. */
    public Chart bins(int count) {
        if (spec.kind != Kind.HISTOGRAM) {
            throw new PlanException("Only a histogram has bins.");
        }
        if (count < 1 || count > MAX_BINS) {
            throw new PlanException("A histogram has from 1 to " + MAX_BINS + " bins, not " + count + ".");
        }
        return with(next -> next.bins = count);
    }

    /** Puts {@code x} on a logarithmic axis. Values that are not positive are left out, and counted in a notice. */
    public Chart logX() {
        if (spec.kind == Kind.BAR || spec.kind == Kind.BOX) {
            throw new PlanException("Bars and boxes stand over categories, which have no log axis.");
        }
        return with(next -> next.isLogX = true);
    }

    /** Puts {@code y}, or the counts of a histogram, on a logarithmic axis. Boxes are then those of the logarithms. */
    public Chart logY() {
        if (spec.kind == Kind.BAR) {
            throw new PlanException("Bars start at zero, which a log axis lacks. Plot a scatter or boxes.");
        }
        return with(next -> next.isLogY = true);
    }

    /** Replaces the title, which otherwise names the columns. */
    public Chart title(String text) {
        return with(next -> next.title = text);
    }

    /** Replaces the title of the axis of {@code x}. */
    public Chart xTitle(String text) {
        return with(next -> next.xTitle = text);
    }

    /** Replaces the title of the axis of {@code y}, or of the counts. */
    public Chart yTitle(String text) {
        return with(next -> next.yTitle = text);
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

    Figure figure(Source table, Run run) {
        Schema schema = table.draftSchema(run);
        return with(next -> next.ys = spec.ys.stream()
                        .flatMap(y -> namesIn(y, schema))
                        .distinct()
                        .toList())
                .figure(table, schema, run);
    }

    /** As in steps, commas part a list unless they are in the name of a column. */
    private static Stream<String> namesIn(String list, Schema schema) {
        boolean isName = schema.find(list) >= 0;
        return isName ? Stream.of(list) : Stream.of(list.split(",", -1)).map(String::strip);
    }

    private Figure figure(Source table, Schema schema, Run run) {
        BitSet columns = new BitSet();
        spec.columns().forEach(name -> columns.set(schema.position(name)));
        Plot plot = Plot.of(schema, spec, run);
        plot.otherColumns().forEach(name -> columns.set(schema.position(name)));
        if (spec.kind == Kind.HISTOGRAM) {
            run.expectResets();
        }
        boolean keepsRows = spec.kind == Kind.HISTOGRAM && table.runsUserCode(run);
        Dstream scan = table.scan(new Request(run, columns));
        try (Dstream rows = keepsRows ? Recording.replayable(scan, run) : scan) {
            return plot.read(rows, run);
        }
    }

    @Override
    public String toString() {
        String by = spec.x == null ? "" : (spec.ys.isEmpty() ? "" : " by ") + spec.x;
        return Messages.visible(
                "plot " + spec.kind.name().toLowerCase(Locale.ROOT) + " of " + String.join(", ", spec.ys) + by
                        + (spec.color == null ? "" : ", a colour for each " + spec.color)
                        + (spec.facet == null ? "" : ", a panel for each " + spec.facet));
    }
}

package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.Chart;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.Arrays;

public final class PlotCommand extends FinalCommand {
    private final Argument kind = syntax.operands("KIND", "1", "line, step, bar, histogram, scatter or box.");
    private final Argument x = syntax.option("--x", "COL", "The column along the bottom.");
    private final Argument y =
            syntax.option("--y", "COL,...", "The columns up the side. Without any, bars count rows.");
    private final Argument color = syntax.option("--color", "COL", "A colour for each value, with a legend.");
    private final Argument facet = syntax.option("--facet", "COL", "A panel for each value.");
    private final Argument band =
            syntax.option("--band", "LOW,HIGH", "Shade between two columns, behind a line or steps.");
    private final Argument logX = syntax.flag("--log-x", "Make the axis of --x logarithmic.");
    private final Argument logY = syntax.flag("--log-y", "Make the other axis logarithmic.");
    private final Argument bins = syntax.option("--bins", "N", "The bins of a histogram (some of a round width).");
    private final Argument title = syntax.option("--title", "TEXT", "The title (the names of the columns).");
    private final Argument xTitle = syntax.option("--x-title", "TEXT", "The title of the axis of --x (its name).");
    private final Argument yTitle = syntax.option("--y-title", "TEXT", "The title of the other axis.");
    private final Argument file = syntax.required("--to", "FILE", "A .svg or .png file.");

    public PlotCommand() {
        super(
                "plot",
                "Draws lines, steps, bars, a histogram, points or boxes.",
                "read trips.csv then plot scatter --x gear --y speed --color road --to speed.svg");
    }

    @Override
    public int run(Pipeline input, CommandContext context) {
        // Otherwise Java tries to reach whatever screen the environment names.
        System.setProperty("java.awt.headless", "true");
        chart().save(input, Path.of(file.text()));
        return DONE;
    }

    @Override
    public String explain(CommandContext context) {
        return chart() + " to " + Messages.visible(file.text());
    }

    private Chart chart() {
        Chart chart = switch (kind.asChoice("chart", Kind.values())) {
            case LINE -> Chart.line(column(x), firstY(), otherYs());
            case STEP -> Chart.step(column(x), firstY(), otherYs());
            case BOX -> Chart.box(x.isGiven() ? column(x) : null, firstY(), otherYs());
            case SCATTER -> Chart.scatter(column(x), firstY(), otherYs());
            case BAR -> y.isGiven() ? Chart.bar(column(x), firstY(), otherYs()) : Chart.bar(column(x));
            case HISTOGRAM -> {
                if (y.isGiven()) {
                    throw syntax.misuse("A histogram counts the values of --x, and takes no --y.");
                }
                yield Chart.histogram(column(x));
            }
        };
        chart = color.isGiven() ? chart.color(column(color)) : chart;
        chart = bins.isGiven() ? chart.bins(bins.asInt()) : chart;
        chart = facet.isGiven() ? chart.facet(column(facet)) : chart;
        chart = band.isGiven() ? withBand(chart, band.columns()) : chart;
        chart = logX.isGiven() ? chart.logX() : chart;
        chart = logY.isGiven() ? chart.logY() : chart;
        chart = xTitle.isGiven() ? chart.xTitle(xTitle.text()) : chart;
        chart = yTitle.isGiven() ? chart.yTitle(yTitle.text()) : chart;
        return title.isGiven() ? chart.title(title.text()) : chart;
    }

    private Chart withBand(Chart chart, String[] names) {
        String[] bounds = names.length == 1 ? names[0].split(",", -1) : names;
        if (bounds.length != 2) {
            throw syntax.misuse("--band takes two columns, such as lower,upper.");
        }
        return chart.band(bounds[0], bounds[1]);
    }

    private String firstY() {
        if (y.columns().length == 0) {
            throw syntax.misuse("plot " + kind.text() + " needs --y.");
        }
        return y.columns()[0];
    }

    private String[] otherYs() {
        return Arrays.stream(y.columns()).skip(1).toArray(String[]::new);
    }

    private String column(Argument option) {
        if (option.texts().size() > 1) {
            throw syntax.misuse(option.name() + " takes one column.");
        }
        if (!option.isGiven()) {
            throw syntax.misuse("plot " + kind.text() + " needs " + option.name() + ".");
        }
        return option.column();
    }

    private enum Kind {
        LINE,
        BAR,
        HISTOGRAM,
        SCATTER,
        STEP,
        BOX
    }
}

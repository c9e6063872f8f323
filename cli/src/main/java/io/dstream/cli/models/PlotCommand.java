package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.chart.Chart;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

public final class PlotCommand extends FinalCommand {
    private final Argument kind = syntax.operands("KIND", "1", "line, bar, histogram or scatter.");
    private final Argument x = syntax.required("--x", "COL", "The column along the bottom.");
    private final Argument y = syntax.option("--y", "COL", "The column up the side. Without it, bars count rows.");
    private final Argument color = syntax.option("--color", "COL", "A colour for each value, with a legend.");
    private final Argument bins = syntax.option("--bins", "N", "The bins of a histogram (some of a round width).");
    private final Argument title = syntax.option("--title", "TEXT", "The title (the names of the columns).");
    private final Argument file = syntax.required("--to", "FILE", "A .svg or .png file.");

    public PlotCommand() {
        super(
                "plot",
                "Draws a line, bar, histogram or scatter chart.",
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
            case LINE -> Chart.line(column(x), column(y));
            case SCATTER -> Chart.scatter(column(x), column(y));
            case BAR -> y.isGiven() ? Chart.bar(column(x), column(y)) : Chart.bar(column(x));
            case HISTOGRAM -> {
                if (y.isGiven()) {
                    throw syntax.misuse("A histogram counts the values of --x, and takes no --y.");
                }
                yield Chart.histogram(column(x));
            }
        };
        chart = color.isGiven() ? chart.color(column(color)) : chart;
        chart = bins.isGiven() ? chart.bins(bins.asInt()) : chart;
        return title.isGiven() ? chart.title(title.text()) : chart;
    }

    private String column(Argument option) {
        if (option.texts().size() > 1) {
            throw syntax.misuse(option.name() + " takes one column. To draw several, unpivot them and use --color.");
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
        SCATTER
    }
}

package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.EachOption;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;

public final class WindowCommand extends StepCommand {
    private final Argument definitions = syntax.operands(
            "'NAME = EXPR'",
            "1..*",
            "A column, from the row's columns, aggregates, and functions such as lag, rank and session.");
    private final Argument keys = syntax.option("--by", "KEY,...", "Look only at rows with the same keys.");
    private final Argument expanding = syntax.flag("--expanding", "Aggregate from the first row up to this one.");
    private final Argument rows = syntax.option("--rows", "N", "Aggregate the last N rows; null until there are N.");
    private final Argument center = syntax.flag("--center", "Put this row in the middle of the --rows.");
    private final Argument span = syntax.option(
            "--span", "DURATION", "Aggregate the rows up to this one that are later than its time less this.");
    private final Argument on = syntax.option("--on", "COL", "The times for --span, which must not run backward.");
    private final Argument minRows = syntax.option("--min-rows", "M", "Give a result once the window has M rows.");
    private final Argument excludeCurrent =
            syntax.flag("--exclude-current", "Leave out this row and, with --span, all at its time.");
    private final EachOption each = new EachOption(syntax);

    public WindowCommand() {
        super(
                "window",
                "Computes columns from the other rows of a group, keeping every row.",
                "read trips.csv then window 'smooth = mean(speed)' --rows 3 --by trip");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Over over = extent().by(keys.columns());
        over = center.isGiven() ? over.center() : over;
        over = minRows.isGiven() ? over.minRows(minRows.asLong()) : over;
        over = excludeCurrent.isGiven() ? over.excludeCurrent() : over;
        return each.applyTo(input.window(over, definitions.expressions()));
    }

    private Over extent() {
        if (Argument.countGiven(expanding, rows, span) > 1) {
            throw syntax.misuse("Give only one of --expanding, --rows and --span.");
        }
        if (span.isGiven() != on.isGiven()) {
            throw syntax.misuse(
                    "--span and --on go together. Other windows take the rows in the order that they come.");
        }
        if (span.isGiven()) {
            return Over.span(on.column(), span.text());
        }
        return rows.isGiven() ? Over.rows(rows.asLong()) : expanding.isGiven() ? Over.expanding() : Over.group();
    }
}

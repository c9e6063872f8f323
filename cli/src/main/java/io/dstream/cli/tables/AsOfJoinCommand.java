package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.cli.syntax.Argument;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;

public final class AsOfJoinCommand extends CombiningCommand {
    private final Argument on = syntax.required("--on", "COL", "The times or numbers. Neither table need be sorted.");
    private final Argument rightOn = syntax.option("--right-on", "COL", "Their name in FILE, if that differs.");
    private final Argument keys = syntax.option("--by", "KEY,...", "Columns that must be equal. Nulls never are.");
    private final Argument direction = syntax.option(
            "--direction",
            "WAY",
            "backward (the default): the last row at or before. forward: the first at or after. nearest: the nearer one.");
    private final Argument within = syntax.option("--within", "DURATION", "Take no row that is further away.");
    private final Argument strict = syntax.flag("--strict", "Equal times do not match.");
    private final Argument matchedColumn =
            syntax.option("--matched-column", "NAME", "Add a column with the time of the row that was taken.");
    private final Argument prefix =
            syntax.option("--prefix", "TEXT", "Put this before the name of each column that is added.");

    public AsOfJoinCommand() {
        super(
                "asof-join",
                "1",
                "Adds the columns of the nearest row in time of another table.",
                "read trips.csv then asof-join weather.csv --on time --within 2h");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (on.texts().size() > 1) {
            throw syntax.misuse("asof-join takes one --on. Give the columns that must be equal with --by.");
        }
        AsOf join = AsOf.on(on.column()).by(keys.columns());
        join = rightOn.isGiven() ? join.rightOn(rightOn.column()) : join;
        join = switch (direction.asChoice("direction", Direction.BACKWARD)) {
            case BACKWARD -> join;
            case FORWARD -> join.forward();
            case NEAREST -> join.nearest();
        };
        join = within.isGiven() ? join.within(within.text()) : join;
        join = strict.isGiven() ? join.strict() : join;
        join = matchedColumn.isGiven() ? join.matchedColumn(matchedColumn.column()) : join;
        join = prefix.isGiven() ? join.prefix(prefix.text()) : join;
        return input.asofJoin(others().pipeline(context), join);
    }

    private enum Direction {
        BACKWARD,
        FORWARD,
        NEAREST
    }
}

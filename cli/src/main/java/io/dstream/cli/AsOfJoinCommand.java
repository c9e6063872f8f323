package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;

final class AsOfJoinCommand extends CombiningCommand {
    private final Argument on = syntax.option("--on", "COL", "The times or numbers. Neither table need be sorted.");
    private final Argument rightOn = syntax.option("--right-on", "COL", "Their name in FILE, if that differs.");
    private final Argument keys = syntax.option("--by", "KEY,...", "Columns that must be equal. Nulls never are.");
    private final Argument direction = syntax.option(
            "--direction", "WAY", "backward (the default): the last row at or before. forward: the first at or after.");
    private final Argument within = syntax.option("--within", "DURATION", "Take no row that is further away.");
    private final Argument strict = syntax.flag("--strict", "Equal times do not match.");
    private final Argument matchedColumn =
            syntax.option("--matched-column", "NAME", "Add a column with the time of the row that was taken.");

    AsOfJoinCommand() {
        super(
                "asof-join",
                "1",
                "Adds the columns of the nearest row in time of another table.",
                "read trips.csv then asof-join weather.csv --on time --within 2h");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        if (!on.isGiven()) {
            throw syntax.misuse("asof-join needs --on with the column of times.");
        }
        if (on.texts().size() > 1) {
            throw syntax.misuse("asof-join takes one --on. Give the columns that must be equal with --by.");
        }
        AsOf join = AsOf.on(Names.unquote(on.text())).by(keys.columns());
        join = rightOn.isGiven() ? join.rightOn(Names.unquote(rightOn.text())) : join;
        join = isForward() ? join.forward() : join;
        join = within.isGiven() ? join.within(within.text()) : join;
        join = strict.isGiven() ? join.strict() : join;
        join = matchedColumn.isGiven() ? join.matchedColumn(Names.unquote(matchedColumn.text())) : join;
        return input.asofJoin(others.pipeline(context), join);
    }

    private boolean isForward() {
        if (!direction.isGiven() || direction.text().equalsIgnoreCase("backward")) {
            return false;
        }
        if (!direction.text().equalsIgnoreCase("forward")) {
            throw direction.invalid("backward or forward");
        }
        return true;
    }
}

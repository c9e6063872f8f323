package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Fill;

public final class FillNACommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "The columns to fill.");
    private final Argument value = syntax.option("--value", "V", "Fill with this, read as the type of each column.");
    private final Argument forward = syntax.flag("--forward", "Fill with the nearest value before.");
    private final Argument backward = syntax.flag("--backward", "Fill with the nearest value after.");
    private final Argument linear = syntax.flag("--linear", "Fill from the line between those two.");
    private final Argument keys = syntax.option("--by", "KEY,...", "Take values only from rows with the same keys.");
    private final Argument on = syntax.option("--on", "COL", "Measure along these times or numbers, not in rows.");
    private final Argument within =
            syntax.option("--within", "DURATION", "Take no value from further away, and bridge no longer gap.");

    public FillNACommand() {
        super("fill-na", "Fills nulls and NaNs.", "read trips.csv then fill-na speed --linear --by trip --on time");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Fill fill = way().by(keys.columns());
        fill = on.isGiven() ? fill.on(on.column()) : fill;
        return input.fillNA(within.isGiven() ? fill.within(within.text()) : fill, columns.columns());
    }

    private Fill way() {
        if (Argument.countGiven(value, forward, backward, linear) != 1) {
            throw syntax.misuse("Give one of --value, --forward, --backward and --linear.");
        }
        if (value.isGiven()) {
            return Fill.value(value.text());
        }
        return forward.isGiven() ? Fill.forward() : backward.isGiven() ? Fill.backward() : Fill.linear();
    }
}

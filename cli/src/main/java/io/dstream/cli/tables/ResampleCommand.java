package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.EachOption;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Resampling;

public final class ResampleCommand extends StepCommand {
    private final Argument times = syntax.operands("COL", "1", "The times.");
    private final Argument definitions = syntax.operands("'NAME = EXPR'", "1..*", "A column, as in aggregate.");
    private final Argument every =
            syntax.required("--every", "DURATION", "The length of a period: 15m, 1h, 1d, 1w, 3mo, 1y.");
    private final Argument zone = syntax.option("--zone", "Z", "The time zone whose clocks divide instants.");
    private final Argument by = syntax.option("--by", "KEY,...", "Give each group its own periods.");
    private final Argument skipEmpty = syntax.flag("--skip-empty", "Leave out the periods with no rows.");
    private final EachOption each = new EachOption(syntax);

    public ResampleCommand() {
        super(
                "resample",
                "Gives one row for each period of time.",
                "read trips.csv then resample time 'top = max(speed)' --every 1m");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Resampling periods = Resampling.of(times.column(), every.text()).by(by.columns());
        periods = zone.isGiven() ? periods.zone(zone.text()) : periods;
        return each.applyTo(
                input.resample(skipEmpty.isGiven() ? periods.skipEmpty() : periods, definitions.expressions()));
    }
}

package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Resampling;
import java.util.List;

final class ResampleCommand extends StepCommand {
    private final Argument operands =
            syntax.operands("COL 'NAME = EXPR'", "2..*", "The times, and then columns as in aggregate.");
    private final Argument every =
            syntax.option("--every", "DURATION", "The length of a period: 15m, 1h, 1d, 1w, 3mo, 1y.");
    private final Argument zone = syntax.option("--zone", "Z", "The time zone whose clocks divide instants.");
    private final Argument by = syntax.option("--by", "KEY,...", "Give each group its own periods.");
    private final Argument skipEmpty = syntax.flag("--skip-empty", "Leave out the periods with no rows.");

    ResampleCommand() {
        super(
                "resample",
                "Gives one row for each period of time.",
                "read trips.csv then resample time 'top = max(speed)' --every 1m");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        if (!every.isGiven()) {
            throw syntax.misuse("resample needs --every with the length of a period, such as 1h.");
        }
        List<String> texts = operands.texts();
        Resampling periods =
                Resampling.of(Names.unquote(texts.get(0)), every.text()).by(by.columns());
        periods = zone.isGiven() ? periods.zone(zone.text()) : periods;
        return input.resample(
                skipEmpty.isGiven() ? periods.skipEmpty() : periods,
                texts.subList(1, texts.size()).toArray(String[]::new));
    }
}

package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.features.DateParts;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class DatePartsCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Dates, times or epoch times.");
    private final Argument parts = syntax.option(
            "--parts",
            "PART,...",
            "Of year, month, day, weekday, hour, minute, second (all these), quarter, week, day-of-year, weekend.");
    private final Argument zone = syntax.option("--zone", "Z", "The zone for instants and epoch times, such as UTC.");
    private final Argument epoch = syntax.option("--epoch", "UNIT", "What numbers count from 1970: s, ms, us or ns.");

    public DatePartsCommand() {
        super(
                "date-parts",
                "Adds the year, month, hour and so on of a time.",
                "read trips.csv then date-parts time --parts weekday,hour");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.then(new DateParts(
                List.of(columns.columns()),
                parts.asChoices("part", DateParts.Part.values()),
                zone.isGiven() ? zone.text() : null,
                epoch.isGiven() ? epoch.text() : null));
    }
}

package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.segment.Segments;
import java.util.Map;

public final class SegmentCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "0..*", "The keys. With --gap there need be none.");
    private final Argument gaps =
            syntax.option("--gap", "COL=DURATION", "Also cut at a longer pause: 5m for times, a number for numbers.");
    private final Argument id = syntax.option("--id", "NAME", "Add a column that numbers the segments from 1.");

    public SegmentCommand() {
        super(
                "segment",
                "Starts a segment wherever a key differs from the row before.",
                "read trips.csv then segment trip then aggregate 'top = max(speed)'");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Segments segments = Segments.by(columns.columns());
        for (Map.Entry<String, String> gap : gaps.pairs(text -> text).entrySet()) {
            segments = segments.gap(gap.getKey(), gap.getValue());
        }
        return input.segment(id.isGiven() ? segments.id(id.column()) : segments);
    }
}

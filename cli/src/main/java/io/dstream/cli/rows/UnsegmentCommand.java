package io.dstream.cli.rows;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class UnsegmentCommand extends StepCommand {

    public UnsegmentCommand() {
        super(
                "unsegment",
                "Ends the segments.",
                "read trips.csv then segment trip then diff-chunk speed then unsegment then aggregate 'jump = max(speed_d1)'");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.unsegment();
    }
}

package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class SplitCommand extends StepCommand {
    private final Argument on = syntax.required("--on", "COL", "The times.");
    private final Argument at = syntax.required("--at", "VALUE", "The first time of the test rows.");

    public SplitCommand() {
        super(
                "split",
                "Adds part: train for the earlier rows, and test for the later ones.",
                "read trips.csv then split --on time --at 2026-06-01");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.split(on.column(), at.text());
    }
}

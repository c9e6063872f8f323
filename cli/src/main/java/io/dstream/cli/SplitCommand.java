package io.dstream.cli;

import io.dstream.transforms.Pipeline;

final class SplitCommand extends StepCommand {
    private final Argument on = syntax.option("--on", "COL", "The times.");
    private final Argument at = syntax.option("--at", "VALUE", "The first time of the test rows.");

    SplitCommand() {
        super(
                "split",
                "Adds part: train for the earlier rows, and test for the later ones.",
                "read trips.csv then split --on time --at 2026-06-01");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        if (!on.isGiven() || !at.isGiven()) {
            throw syntax.misuse("split needs --on and --at.");
        }
        return input.split(Names.unquote(on.text()), at.text());
    }
}

package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;

public final class SplitCommand extends StepCommand {
    private final Argument on = syntax.option("--on", "COL", "The times.");
    private final Argument at = syntax.option("--at", "VALUE", "The first time of the test rows.");
    private final Argument test = syntax.option("--test", "F", "Instead, draw this share of the rows for testing.");
    private final Argument seed = syntax.option("--seed", "S", "A whole number that decides those rows (0).");

    public SplitCommand() {
        super(
                "split",
                "Adds part, which is train or test, by time or at random.",
                "read trips.csv then split --on time --at 2026-06-01");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        if (on.isGiven() && at.isGiven() && Argument.countGiven(test, seed) == 0) {
            return input.split(on.column(), at.text());
        }
        if (test.isGiven() && Argument.countGiven(on, at) == 0) {
            return input.splitAtRandom(test.asDouble(0), seed.asLong(0));
        }
        throw syntax.misuse("split needs either --on COL and --at VALUE, or --test F and perhaps --seed.");
    }
}

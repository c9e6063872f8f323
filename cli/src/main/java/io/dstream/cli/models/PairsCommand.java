package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.features.Pairs;
import io.dstream.stats.features.Pairs.Kind;
import io.dstream.transforms.Pipeline;
import java.util.List;

public final class PairsCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Two or more columns of numbers.");
    private final Argument kinds = syntax.option(
            "--kind", "KIND,...", "product, ratio, sum, difference, absolute-difference, min or max (product).");

    public PairsCommand() {
        super("pairs", "Adds a column for each pair of columns.", "read trips.csv then pairs speed gear --kind ratio");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        List<Kind> wanted = kinds.isGiven() ? kinds.asChoices("kind", Kind.values()) : List.of(Kind.PRODUCT);
        return input.then(new Pairs(List.of(columns.columns()), wanted));
    }
}

package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.features.Poly;
import io.dstream.transforms.Pipeline;

public final class PolyCommand extends StepCommand {
    private final Argument columns = syntax.operands("COL", "1..*", "Columns of numbers.");
    private final Argument degree = syntax.option("--degree", "N", "The most factors in a product (2).");
    private final Argument powersOnly = syntax.flag("--powers-only", "Leave out products of different columns.");

    public PolyCommand() {
        super("poly", "Adds the powers and products of columns.", "read trips.csv then poly speed gear --degree 3");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Poly poly = Poly.of(degree.asInt(2), columns.columns());
        return input.then(powersOnly.isGiven() ? poly.powersOnly() : poly);
    }
}

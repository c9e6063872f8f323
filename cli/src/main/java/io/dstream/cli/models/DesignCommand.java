package io.dstream.cli.models;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;

public final class DesignCommand extends StepCommand {
    private final Argument formula = syntax.operands("FORMULA", "1", "The terms, as in R, in one argument.");

    public DesignCommand() {
        super(
                "design",
                "Replaces the columns by the design matrix of a formula.",
                "read trips.csv then design '~ road * speed'");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        return input.then(Design.of(formula.text()));
    }
}
